#include "gl/image/strips.h"

#include <algorithm>

#include "base/float_environment.h"
#include "base/memory.h"
#include "base/workers.h"

namespace rastrum::gl {

void for_each_strip(int width, int height, FunctionRef<void(int first_row, int rows)> work) {
    constexpr int kStripPixels = 4096;
    constexpr int kStripsWorthAThread = 8;
    if (width <= 0 || height <= 0) return;
    const int rows = std::max(1, kStripPixels / width);
    const int strips = (height - 1) / rows + 1;
    parallel_for(strips, divide_up(strips, kStripsWorthAThread), [&](size_t strip, int) {
        const StandardFloatEnvironment environment;
        const int first_row = int(strip) * rows;
        work(first_row, std::min(rows, height - first_row));
    });
}

}  // namespace rastrum::gl
