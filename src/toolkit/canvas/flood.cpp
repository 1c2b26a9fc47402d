// Smith, "Tint fill", 1979. A seed grows sideways into a span, and the rows above and below each span are searched for
// more. The list of spans found is also the queue of work, so nothing recurses.
#include <algorithm>

#include "rastrum/image.h"
#include "rastrum/scan.h"

namespace rastrum {

std::vector<PixelSpan> flood(glm::ivec2 seed, const Window& window, Connectivity connectivity,
                             const std::function<bool(int, int)>& belongs) {
    if (!window.contains(seed.x, seed.y)) return {};
    const glm::ivec2 size(glm::min(Vec2(window.max) - Vec2(window.min), 1e9));
    std::vector<bool> taken(checked_pixel_count(size.x, size.y));
    const auto take = [&](int x, int y) {
        if (!window.contains(x, y)) return false;
        std::vector<bool>::reference was_taken = taken[size_t(y - window.min.y) * size.x + (x - window.min.x)];
        if (was_taken || !belongs(x, y)) return false;
        was_taken = true;
        return true;
    };
    std::vector<PixelSpan> spans;
    const auto search = [&](int y, int x0, int x1) {
        for (int x = x0; x < x1; ++x) {
            if (!take(x, y)) continue;
            PixelSpan span{y, x, x + 1};
            while (take(span.x0 - 1, y)) --span.x0;
            while (take(span.x1, y)) ++span.x1;
            spans.push_back(span);
            x = span.x1;
        }
    };
    const int corner = connectivity == Connectivity::eight ? 1 : 0;
    search(seed.y, seed.x, seed.x + 1);
    for (size_t next = 0; next < spans.size();) {
        const PixelSpan span = spans[next++];
        for (const int y : {span.y - 1, span.y + 1}) search(y, span.x0 - corner, span.x1 + corner);
    }
    return spans;
}

}  // namespace rastrum
