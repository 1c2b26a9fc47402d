#include "engine/record/vertex_sources.h"

#include <algorithm>
#include <bit>
#include <optional>
#include <span>
#include <vector>

#include "base/settings.h"
#include "base/workers.h"
#include "engine/geometry/assembly.h"
#include "engine/geometry/indices.h"

namespace rastrum::engine {
namespace {

// What an attribute reads when not even one element fits in its buffer.
alignas(64) constexpr std::array<std::byte, 2 * Memory::kSlack> kZeroElement{};

const std::byte* first_index_of(const DrawCall& call) {
    const auto& [buffer, address] = call.indices;
    return buffer ? buffer->data() + std::min<size_t>(address, buffer->size())
                  : reinterpret_cast<const std::byte*>(address);
}

uint32_t drawable_count(const DrawCall& call) {
    if (call.index_bytes == 0) return std::min(call.count, ~call.first);
    const Memory* buffer = call.indices.buffer.get();
    if (!buffer) return call.count;
    return uint32_t(
        std::min<size_t>(call.count, (buffer->data() + buffer->size() - first_index_of(call)) / call.index_bytes));
}

// Calls `visit(place, indices)` on a few at a time.
template <class Visit>
void scan_indices(const std::byte* indices, int index_bytes, uint32_t base, uint32_t total, Visit visit) {
    std::array<uint32_t, 1024> some;
    for (uint32_t done = 0, count; done < total; done += count) {
        count = std::min<uint32_t>(some.size(), total - done);
        read_indices(indices + size_t{done} * index_bytes, index_bytes, base, {some.data(), count});
        visit(done, std::span(some.data(), count));
    }
}

const std::byte* record_indices(const DrawCall& call, const CallPart& part, Pass& pass) {
    const std::byte* indices = first_index_of(call) + size_t{part.first_index} * call.index_bytes;
    const size_t bytes = size_t{part.count} * call.index_bytes;
    if (!call.indices.buffer) return pass.take_client_bytes(indices, bytes);
    const size_t offset = indices - call.indices.buffer->data();
    pass.note_read(call.indices.buffer, {offset, offset + bytes});
    return indices;
}

IdRange range_of_indices(const Draw& draw, uint32_t first, uint32_t count) {
    IdRange range{~0U, 0};
    scan_indices(draw.indices + size_t{first} * draw.index_bytes, draw.index_bytes, draw.first, count,
                 [&](uint32_t, std::span<const uint32_t> ids) { range = widen_range(ids, range); });
    return range;
}

IdRange range_of_indices(const Draw& draw) {
    constexpr size_t kIndicesPerTask = size_t{1} << 18;
    if (draw.vertices <= kIndicesPerTask) return range_of_indices(draw, 0, draw.vertices);
    std::vector<uint32_t> ends(2 * divide_up<size_t>(draw.vertices, kIndicesPerTask));
    parallel_for(ends.size() / 2, thread_count(), [&](size_t task, int) {
        const size_t first = task * kIndicesPerTask;
        const IdRange range = range_of_indices(draw, first, std::min(kIndicesPerTask, draw.vertices - first));
        ends[2 * task] = range.first;
        ends[2 * task + 1] = range.last;
    });
    return widen_range(ends);
}

// The elements of each input that a draw may read.
struct Elements {
    IdRange of(const VertexInput& input) const {
        if (input.divisor == 0) return vertices;
        const auto element = [&](uint32_t instance) {
            return uint32_t(std::min<uint64_t>(uint64_t{base_instance} + instance / input.divisor, ~0U));
        };
        return {element(instances.first), element(instances.last)};
    }

    // The arguments for data that starts with element `first`.
    stages::AttributeArguments arguments(const VertexInput& input, const std::byte* data, uint32_t first,
                                         uint32_t last) const {
        return {data, input.stride, first - (input.divisor != 0 ? base_instance : 0), last - first, input.divisor};
    }

    IdRange vertices, instances;
    uint32_t base_instance;
};

// The bytes that a range of vertices takes, from the input's address.
Pass::Range span_of(const VertexInput& input, IdRange ids) {
    return {size_t{ids.first} * input.stride, size_t{ids.last} * input.stride + input.format.bytes};
}

stages::AttributeArguments refer_to_buffer(const VertexInput& input, const Elements& elements, Pass& pass) {
    const IdRange ids = elements.of(input);
    const auto& [buffer, offset] = input.source;
    if (offset > buffer->size() || buffer->size() - offset < input.format.bytes) return {kZeroElement.data()};
    const auto last = uint32_t(input.stride == 0 ? 0 : (buffer->size() - offset - input.format.bytes) / input.stride);
    const Pass::Range span = span_of(input, {std::min(ids.first, last), std::min(ids.last, last)});
    pass.note_read(buffer, {offset + span.begin, offset + span.end});
    return elements.arguments(input, buffer->data() + offset, 0, last);
}

// Interleaved arrays overlap, and share one copy.
class ClientCopies {
public:
    ClientCopies(const VertexInputs& inputs, uint32_t used, const Elements& elements, Pass& pass)
        : elements_(elements) {
        for (; used != 0; used &= used - 1) include(addresses(inputs[std::countr_zero(used)]));
        for (Copy& copy : std::span(copies_.data(), count_))
            copy.data = pass.take_client_bytes(reinterpret_cast<const std::byte*>(copy.range.begin),
                                               copy.range.end - copy.range.begin);
    }

    stages::AttributeArguments refer_to(const VertexInput& input) const {
        const Pass::Range range = addresses(input);
        const Copy& copy = *std::find_if(copies_.begin(), copies_.end(), [&](const Copy& c) {
            return c.range.begin <= range.begin && range.end <= c.range.end;
        });
        const IdRange ids = elements_.of(input);
        return elements_.arguments(input, copy.data + (range.begin - copy.range.begin), ids.first, ids.last);
    }

private:
    struct Copy {
        Pass::Range range;
        const std::byte* data;
    };

    Pass::Range addresses(const VertexInput& input) const {
        const Pass::Range span = span_of(input, elements_.of(input));
        return {input.source.address + span.begin, input.source.address + span.end};
    }

    void include(Pass::Range range) {
        for (Copy& copy : std::span(copies_.data(), count_)) {
            if (range.begin > copy.range.end || copy.range.begin > range.end) continue;
            copy.range = {std::min(copy.range.begin, range.begin), std::max(copy.range.end, range.end)};
            return;
        }
        copies_[count_++].range = range;
    }

    Elements elements_;
    std::array<Copy, stages::kMaxAttributes> copies_;
    size_t count_ = 0;
};

}  // namespace

void for_each_part(const DrawCall& call, FunctionRef<void(const CallPart&)> visit) {
    const uint32_t count = drawable_count(call);
    std::vector<uint32_t> ends;
    if (call.index_bytes != 0 && call.restart_index) {
        scan_indices(first_index_of(call), call.index_bytes, 0, count,
                     [&](uint32_t place, std::span<const uint32_t> indices) {
                         for (size_t i = 0; i < indices.size(); ++i)
                             if (indices[i] == call.restart_index) ends.push_back(place + uint32_t(i));
                     });
    }
    if (ends.empty()) return visit({0, count, 0, call.instances, 0});
    ends.push_back(count);
    for (uint32_t instance = 0; instance < call.instances; ++instance) {
        Draw counted{.topology = call.topology};
        uint32_t start = 0;
        for (const uint32_t end : ends) {
            visit({start, end - start, instance, 1, counted.first_primitive_id});
            if (const uint32_t primitives = count_primitives(call.topology, end - start))
                counted.first_primitive_id = primitive_id(counted, primitives - 1) + 1;
            start = end + 1;
        }
    }
}

void record_vertex_sources(const DrawCall& call, const CallPart& part, const VertexInputs& inputs, uint32_t used,
                           Pass& pass, Draw& draw) {
    const bool indexed = call.index_bytes != 0;
    draw.topology = call.topology;
    draw.index_bytes = uint8_t(call.index_bytes);
    draw.first_vertex_provokes = call.first_vertex_provokes;
    draw.first = indexed ? uint32_t(call.base_vertex) : call.first;
    draw.vertices = part.count;
    draw.first_instance = part.first_instance;
    draw.instances = part.instances;
    draw.packed_primitives = 0;
    draw.first_primitive_id = part.first_primitive_id;
    draw.primitives = part.instances != 0 ? count_primitives(draw.topology, draw.vertices) : 0;
    if (draw.primitives == 0) return;
    if (indexed) draw.indices = record_indices(call, part, pass);

    Elements elements{indexed ? IdRange{0, ~0U} : IdRange{call.first, call.first + draw.vertices - 1},
                      {part.first_instance, part.first_instance + part.instances - 1},
                      call.base_instance};
    auto* attributes = reinterpret_cast<stages::AttributeArguments*>(
        pass.arena().allocate(std::popcount(used) * sizeof(stages::AttributeArguments)));
    draw.attributes = attributes;
    uint32_t client_arrays = 0;
    for (uint32_t left = used; left != 0; left &= left - 1, ++attributes) {
        const VertexInput& input = inputs[std::countr_zero(left)];
        if (input.format.bytes == 0)
            attributes->constant = input.constant;
        else if (input.source.buffer)
            *attributes = refer_to_buffer(input, elements, pass);
        else
            client_arrays |= left & -left;
    }
    if (client_arrays == 0) return;

    if (indexed) elements.vertices = range_of_indices(draw);
    const ClientCopies copies(inputs, client_arrays, elements, pass);
    attributes -= std::popcount(used);
    for (; client_arrays != 0; client_arrays &= client_arrays - 1) {
        const int index = std::countr_zero(client_arrays);
        attributes[stages::rank_of(used, index)] = copies.refer_to(inputs[index]);
    }
}

}  // namespace rastrum::engine
