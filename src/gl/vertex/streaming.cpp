#include "gl/vertex/streaming.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <span>
#include <utility>

#include "engine/geometry/indices.h"
#include "engine/renderer.h"
#include "gl/draw/pipeline.h"
#include "gl/vertex/array_draws.h"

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

using IdStorage = std::array<uint32_t, kMostStreamedIndices>;

std::span<const uint32_t> read_ids(const engine::DrawCall& call, IdStorage& storage) {
    const std::span ids(storage.data(), call.count);
    engine::read_indices(first_index(call.indices), call.index_bytes, uint32_t(call.base_vertex), ids);
    return ids;
}

engine::IdRange vertex_range(const engine::DrawCall& call) {
    if (call.index_bytes == 0) return {call.first, call.first + call.count - 1};
    IdStorage storage;
    return engine::widen_range(read_ids(call, storage));
}

// The inputs that have an element for each vertex, unless a buffer holds any of them.
AttributeMask client_vertex_inputs(const Context& context) {
    AttributeMask found = 0;
    for (AttributeMask left = context.pipeline->inputs(); left != 0; left &= left - 1) {
        const VertexArray* const array = array_for(*context.arrays.bound, std::countr_zero(left));
        if (!array || array->divisor != 0) continue;
        if (array->buffer) return 0;
        found |= bit(std::countr_zero(left));
    }
    return found;
}

// A size that is a constant makes each copy an instruction or two.
template <class Size>
void copy_elements(const VertexArray& array, std::span<const uint32_t> ids, Size size, std::byte* target) {
    const auto* const source = reinterpret_cast<const std::byte*>(array.address);
    const size_t step = array.step();
    for (const uint32_t id : ids) std::memcpy(std::exchange(target, target + size), source + id * step, size);
}

void gather_elements(const VertexArray& array, std::span<const uint32_t> ids, std::byte* target) {
    switch (const size_t size = array.format.bytes) {
        case 4: return copy_elements(array, ids, std::integral_constant<size_t, 4>{}, target);
        case 8: return copy_elements(array, ids, std::integral_constant<size_t, 8>{}, target);
        case 12: return copy_elements(array, ids, std::integral_constant<size_t, 12>{}, target);
        case 16: return copy_elements(array, ids, std::integral_constant<size_t, 16>{}, target);
        default: return copy_elements(array, ids, size, target);
    }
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
    if (context.pipeline->may_capture()) return 0;  // That could free memory of which the draw has only the address.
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

void gather_sparse_arrays(Context& context, engine::Renderer& renderer, engine::DrawCall& call) {
    // Shared vertices are then shaded again, which costs about as much as copying this many.
    constexpr uint32_t kLeastSpread = 8;
    if (call.index_bytes == 0 || call.restart_index || call.count > kMostStreamedIndices || call.count == 0) return;
    const AttributeMask inputs = client_vertex_inputs(context);
    if (inputs == 0 || context.pipeline->reads_vertex_id()) return;
    IdStorage storage;
    const std::span<const uint32_t> ids = read_ids(call, storage);
    if (const auto [first, last] = engine::widen_range(ids); last - first < kLeastSpread * call.count) return;

    const VertexArrayObject& arrays = *context.arrays.bound;
    size_t size = 0;
    for_each_bit(inputs, [&](int i) { size += ids.size() * array_for(arrays, i)->format.bytes; });
    if (context.arrays.gathered.size() < size) context.arrays.gathered.resize(size);
    std::byte* next = context.arrays.gathered.data();
    for_each_bit(inputs, [&](int i) {
        const VertexArray& array = *array_for(arrays, i);
        gather_elements(array, ids, next);
        context.pipeline->set_input(renderer, i, {array.format, nullptr, uintptr_t(next), array.format.bytes});
        next += ids.size() * array.format.bytes;
    });
    call = {.topology = call.topology,
            .count = call.count,
            .instances = call.instances,
            .base_instance = call.base_instance};
}

}  // namespace rastrum::gl
