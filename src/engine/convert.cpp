#include "engine/convert.h"

#include <algorithm>
#include <cstring>

#include "base/float_environment.h"
#include "base/settings.h"
#include "base/workers.h"
#include "engine/convert_kernel.h"
#include "ir/ir.h"
#include "jit/routine_cache.h"

namespace rastrum::engine {
namespace {

// Of both sides together. Less than this is done before a worker has woken.
constexpr size_t kBytesWorthAThread = size_t{512} << 10;
constexpr size_t kBytesPerConversionTask = size_t{128} << 10;

const jit::Routine& conversion_routine(const Conversion& conversion) {
    static auto& cache = *new jit::RoutineCache<Conversion>("convert");
    return cache.get(conversion, [](const Conversion& key) { emit_conversion(key); });
}

// Converts runs of consecutive pixels.
class RunConverter {
public:
    explicit RunConverter(const Conversion& conversion)
        : source_bytes_(conversion.source.bytes),
          target_bytes_(conversion.target.bytes),
          pixels_per_item_(conversion.pixels_per_item()),
          routine_(conversion.source == conversion.target ? nullptr : &conversion_routine(conversion)) {}

    // One run from each row.
    void convert(PixelRows source, PixelRows target, size_t pixels, int rows) const {
        if (!routine_) {
            const size_t bytes = pixels * source_bytes_;
            for (int y = 0; y < rows; ++y) std::memcpy(target.at(0, y), source.at(0, y), bytes);
            return;
        }
        const StandardFloatEnvironment environment;
        const size_t tail = pixels & (pixels_per_item_ * ir::kLaneGroup - 1), body = pixels - tail;
        for (int y = 0; y < rows; ++y) {
            if (body > 0) run(source.at(0, y), target.at(0, y), body / pixels_per_item_);
            if (tail > 0)
                convert_tail(source.at(0, y) + body * source_bytes_, target.at(0, y) + body * target_bytes_, tail);
        }
    }

private:
    void run(const std::byte* source, std::byte* target, size_t items) const {
        const ConversionArguments arguments{source, target};
        routine_->run(&arguments, uint32_t(items));
    }

    // A routine works on whole lane groups, so the last few pixels go through memory of our own.
    void convert_tail(const std::byte* source, std::byte* target, size_t pixels) const {
        constexpr size_t kLargestItem = 4 * sizeof(std::array<double, 4>);
        alignas(Memory::kAlignment) std::array<std::byte, kLargestItem * ir::kLaneGroup> from, to;
        std::memset(from.data(), 0, source_bytes_ * pixels_per_item_ * ir::kLaneGroup);
        std::memcpy(from.data(), source, pixels * source_bytes_);
        run(from.data(), to.data(), ir::kLaneGroup);
        std::memcpy(target, to.data(), pixels * target_bytes_);
    }

    size_t source_bytes_, target_bytes_, pixels_per_item_;
    const jit::Routine* routine_;
};

bool has_no_gaps(const PixelRows& rows, int width) { return rows.pitch == ptrdiff_t{width} * rows.format.bytes; }

}  // namespace

void convert_pixels(const PixelRows& source, const PixelRows& target, int width, int height) {
    if (width <= 0 || height <= 0) return;
    const RunConverter converter({source.format, target.format});
    const bool is_one_run = has_no_gaps(source, width) && has_no_gaps(target, width);
    const size_t row_bytes = size_t(width) * (source.format.bytes + target.format.bytes);
    const auto convert_rows = [&](int first, int rows) {
        converter.convert(source.from(0, first), target.from(0, first), is_one_run ? size_t(width) * rows : width,
                          is_one_run ? 1 : rows);
    };
    const int threads = int(std::min<size_t>(row_bytes * height / kBytesWorthAThread, thread_count()));
    if (threads == 0) return convert_rows(0, height);
    const int rows_per_task = int(divide_up(kBytesPerConversionTask, row_bytes));
    parallel_for(divide_up<size_t>(height, rows_per_task), threads, [&](size_t task, int) {
        const int first = int(task) * rows_per_task;
        convert_rows(first, std::min(rows_per_task, height - first));
    });
}

Texel pack_texel(const Format& format, const std::array<float, 4>& channels) {
    const Format source = array_format(format.is_integer() ? format.type : ChannelType::floating, 32, 4);
    std::array<float, 4> given = channels;
    Texel texel{};
    convert_pixels({reinterpret_cast<std::byte*>(given.data()), 0, source},
                   {reinterpret_cast<std::byte*>(texel.data()), 0, format}, 1, 1);
    return texel;
}

}  // namespace rastrum::engine
