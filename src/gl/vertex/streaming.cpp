#include "gl/vertex/streaming.h"

#include <algorithm>
#include <array>
#include <span>

#include "engine/geometry/indices.h"
#include "engine/renderer.h"

namespace rastrum::gl {
namespace {

constexpr size_t kLargestAllowance = size_t{256} << 10;
// The range of more indices than this takes longer to find than a copy saves.
constexpr uint32_t kMostStreamedIndices = 8192;

// What other contexts have recorded cannot be known, and they may be drawing on other threads.
bool shares_buffers(const Context& context) { return context.shared.use_count() > 1; }

bool spend_allowance(Buffer& buffer, size_t bytes) {
    const bool suffices = bytes <= buffer.copy_allowance;
    buffer.copy_allowance = suffices ? buffer.copy_allowance - bytes : 0;
    return suffices;
}

const std::byte* first_index(const engine::DataSource& indices) {
    return indices.buffer ? indices.buffer->data() + indices.address
                          : reinterpret_cast<const std::byte*>(indices.address);
}

engine::IdRange vertex_range(const engine::DrawCall& call) {
    if (call.index_bytes == 0) return {call.first, call.first + call.count - 1};
    std::array<uint32_t, kMostStreamedIndices> storage;
    const std::span ids(storage.data(), call.count);
    engine::read_indices(first_index(call.indices), call.index_bytes, uint32_t(call.base_vertex), ids);
    return engine::widen_range(ids, {~0U, 0});
}

}  // namespace

bool note_buffer_write(Context& context, Buffer& buffer, size_t offset, size_t size) {
    if (shares_buffers(context)) return false;
    const bool is_read = context.renderer().reads(*buffer.memory, offset, size);
    buffer.is_streamed |= is_read;
    if (buffer.is_streamed) buffer.copy_allowance = std::min(2 * buffer.size(), kLargestAllowance);
    return !is_read;
}

// Only the engine keeps reads inside a buffer, so an array that the draw overruns is never copied.
AttributeMask choose_streamed_arrays(Context& context, AttributeMask used, engine::DrawCall& call) {
    const bool indexed = call.index_bytes != 0;
    if (shares_buffers(context) || call.count == 0 || (indexed && call.count > kMostStreamedIndices)) return 0;
    const VertexArrayObject& arrays = *context.arrays.bound;
    if (call.indices.buffer && spend_allowance(*arrays.elements, size_t{call.count} * call.index_bytes))
        call.indices = {nullptr, uintptr_t(first_index(call.indices))};

    AttributeMask chosen = 0;
    std::optional<engine::IdRange> ids;
    for_each_bit(used & arrays.enabled, [&](int i) {
        const VertexArray& array = arrays.attributes[i];
        if (!array.buffer || array.buffer->copy_allowance == 0 || array.divisor != 0) return;
        if (!ids) ids = vertex_range(call);
        const size_t count = size_t{ids->last} - ids->first + 1;
        if (array.buffer->holds(array.address, size_t{ids->last} * array.step() + array.format.bytes) &&
            count * array.step() <= kLargestAllowance && spend_allowance(*array.buffer, count * array.format.bytes))
            chosen |= bit(i);
    });
    return chosen;
}

}  // namespace rastrum::gl
