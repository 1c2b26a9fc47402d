#include "engine/record/vertex_sources.h"

#include <algorithm>
#include <bit>
#include <optional>

#include "engine/geometry/assembly.h"

namespace rastrum::engine {
namespace {

// What an attribute reads when not even one element fits in its buffer.
alignas(64) constexpr std::array<std::byte, 2 * Memory::kSlack> kZeroElement{};

struct IdRange {
    uint32_t first, last;
};

void record_indices(const DrawCall& call, Pass& pass, Draw& draw) {
    const auto& [buffer, address] = call.indices;
    if (!buffer) {
        draw.indices =
            pass.arena().copy_bytes(reinterpret_cast<const void*>(address), size_t{call.count} * call.index_bytes);
        return;
    }
    const size_t offset = std::min<size_t>(address, buffer->size());
    draw.vertices = uint32_t(std::min<size_t>(call.count, (buffer->size() - offset) / call.index_bytes));
    draw.indices = buffer->data() + offset;
    pass.note_read(buffer, {offset, offset + size_t{draw.vertices} * call.index_bytes});
}

IdRange scan_indices(const Draw& draw) {
    IdRange range{~0U, 0};
    std::array<uint32_t, 1024> ids;
    for (uint32_t done = 0, count; done < draw.vertices; done += count) {
        count = std::min<uint32_t>(ids.size(), draw.vertices - done);
        read_indices(draw.indices, draw.index_bytes, done, count, ids.data());
        for (uint32_t i = 0; i < count; ++i) range = {std::min(range.first, ids[i]), std::max(range.last, ids[i])};
    }
    return range;
}

// The bytes that a range of vertices takes, from the input's address.
Pass::Range span_of(const VertexInput& input, IdRange ids) {
    return {size_t{ids.first} * input.stride, size_t{ids.last} * input.stride + input.format.bytes};
}

stages::AttributeArguments refer_to_buffer(const VertexInput& input, IdRange ids, Pass& pass) {
    const auto& [buffer, offset] = input.source;
    if (offset > buffer->size() || buffer->size() - offset < input.format.bytes) return {kZeroElement.data()};
    const auto last = uint32_t(input.stride == 0 ? 0 : (buffer->size() - offset - input.format.bytes) / input.stride);
    const Pass::Range span = span_of(input, {std::min(ids.first, last), std::min(ids.last, last)});
    pass.note_read(buffer, {offset + span.begin, offset + span.end});
    return {buffer->data() + offset, input.stride, 0, last};
}

bool is_client_array(const VertexInput& input) { return input.format.bytes != 0 && !input.source.buffer; }

// Interleaved arrays overlap, and share one copy.
class ClientCopies {
public:
    ClientCopies(const VertexInputs& inputs, uint32_t used, IdRange ids, Arena& arena) : ids_(ids) {
        for (; used != 0; used &= used - 1)
            if (const VertexInput& input = inputs[std::countr_zero(used)]; is_client_array(input))
                include(addresses(input));
        for (Copy& copy : std::span(copies_.data(), count_))
            copy.data =
                arena.copy_bytes(reinterpret_cast<const void*>(copy.range.begin), copy.range.end - copy.range.begin);
    }

    stages::AttributeArguments refer_to(const VertexInput& input) const {
        const Pass::Range range = addresses(input);
        const Copy& copy = *std::find_if(copies_.begin(), copies_.end(), [&](const Copy& c) {
            return c.range.begin <= range.begin && range.end <= c.range.end;
        });
        return {copy.data + (range.begin - copy.range.begin), input.stride, ids_.first, ids_.last - ids_.first};
    }

private:
    struct Copy {
        Pass::Range range;
        const std::byte* data;
    };

    Pass::Range addresses(const VertexInput& input) const {
        const Pass::Range span = span_of(input, ids_);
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

    IdRange ids_;
    std::array<Copy, stages::kMaxAttributes> copies_;
    size_t count_ = 0;
};

}  // namespace

void record_vertex_sources(const DrawCall& call, const VertexInputs& inputs, uint32_t used, Pass& pass, Draw& draw) {
    draw.topology = call.topology;
    draw.index_bytes = uint8_t(call.index_bytes);
    draw.first = call.first;
    draw.vertices = call.index_bytes != 0 ? call.count : std::min(call.count, ~call.first);
    if (call.index_bytes != 0) record_indices(call, pass, draw);
    draw.primitives = count_primitives(draw.topology, draw.vertices);
    if (draw.primitives == 0) return;

    const IdRange ids = call.index_bytes != 0 ? IdRange{0, ~0U} : IdRange{call.first, call.first + draw.vertices - 1};
    std::optional<ClientCopies> copies;
    auto* attributes = reinterpret_cast<stages::AttributeArguments*>(
        pass.arena().allocate(std::popcount(used) * sizeof(stages::AttributeArguments)));
    draw.attributes = attributes;
    for (uint32_t left = used; left != 0; left &= left - 1, ++attributes) {
        const VertexInput& input = inputs[std::countr_zero(left)];
        if (is_client_array(input)) {
            if (!copies) copies.emplace(inputs, used, call.index_bytes != 0 ? scan_indices(draw) : ids, pass.arena());
            *attributes = copies->refer_to(input);
        } else {
            *attributes = input.format.bytes != 0 ? refer_to_buffer(input, ids, pass)
                                                  : stages::AttributeArguments{.constant = input.constant};
        }
    }
}

}  // namespace rastrum::engine
