#include "gl/list/mesh.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <limits>

#include "gl/draw/pipeline.h"
#include "gl/draw/rules.h"
#include "gl/vertex/immediate.h"

namespace rastrum::gl {
namespace {

constexpr AttributeMask kMaterialAttributes = ~(bit(kMaterial0) - 1);

uint64_t hash_vertex(std::span<const Vec4> vertex) {
    constexpr uint64_t kGoldenRatio = 0x9e3779b97f4a7c15;
    uint64_t hash = 0;
    for (const Vec4& value : vertex) {
        for (const uint64_t word : std::bit_cast<std::array<uint64_t, 2>>(value))
            hash = std::rotl((hash ^ word) * kGoldenRatio, 29);
    }
    return hash * kGoldenRatio >> 32;
}

struct WeldedVertices {
    std::vector<Vec4> values;       // In the order of first use, which keeps a draw's reads close together.
    std::vector<uint32_t> indices;  // For each vertex of the source.
};

WeldedVertices weld(std::span<const Vec4> values, size_t stride) {
    constexpr uint32_t kEmpty = std::numeric_limits<uint32_t>::max();
    WeldedVertices welded;
    std::vector<uint32_t> table(std::bit_ceil(2 * values.size() / stride), kEmpty);
    for (size_t start = 0; start < values.size(); start += stride) {
        const std::span<const Vec4> vertex = values.subspan(start, stride);
        const auto matches = [&](uint32_t index) {
            return std::equal(vertex.begin(), vertex.end(), &welded.values[index * stride], same_bits<4>);
        };
        size_t slot = hash_vertex(vertex) & (table.size() - 1);
        while (table[slot] != kEmpty && !matches(table[slot])) slot = (slot + 1) & (table.size() - 1);
        if (table[slot] == kEmpty) {
            table[slot] = uint32_t(welded.values.size() / stride);
            welded.values.insert(welded.values.end(), vertex.begin(), vertex.end());
        }
        welded.indices.push_back(table[slot]);
    }
    return welded;
}

AttributeMask find_projective_inputs(const MeshSource& source) {
    AttributeMask found = 0;
    const size_t stride = std::popcount(source.layout);
    for_each_bit(source.layout & (bit(kGenericAttribute) - bit(kTexCoord0)), [&](int attribute) {
        for (size_t i = place_in_vertex(source.layout, attribute); i < source.values.size(); i += stride) {
            if (source.values[i][3] != 1) found |= bit(attribute);
        }
    });
    return found;
}

// Appends to `indices`, which so far has one for each vertex of the source.
std::vector<Primitive> merge_into(std::vector<uint32_t>& indices, std::span<const Primitive> primitives) {
    std::vector<MergedDraw> draws;
    std::vector<uint32_t> corners;
    merge_primitives(primitives, draws, corners);
    const auto start = uint32_t(indices.size());
    indices.reserve(start + corners.size());
    for (const uint32_t corner : corners) indices.push_back(indices[corner]);
    std::vector<Primitive> merged;
    merged.reserve(draws.size());
    for (const MergedDraw& draw : draws)
        merged.push_back({draw.topology, draw.first + (draw.indexed ? start : 0), draw.count});
    return merged;
}

}  // namespace

Mesh::Mesh(const MeshSource& source)
    : layout_(source.layout), projective_inputs_(find_projective_inputs(source)), separate_(source.primitives) {
    for (const Primitive& primitive : separate_) append_primitive(whole_, primitive);
    const size_t stride = std::popcount(layout_);
    auto [values, indices] = weld(source.values, stride);
    merged_ = merge_into(indices, whole_);
    index_bytes_ = values.size() / stride <= std::numeric_limits<uint16_t>::max() ? sizeof(uint16_t) : sizeof(uint32_t);
    indices_offset_ = values.size() * sizeof(Vec4);
    memory_ = std::make_shared<Memory>(indices_offset_ + indices.size() * index_bytes_);
    std::memcpy(memory_->data(), values.data(), indices_offset_);
    std::byte* const stored = memory_->data() + indices_offset_;
    if (index_bytes_ == sizeof(uint16_t)) {
        std::copy(indices.begin(), indices.end(), reinterpret_cast<uint16_t*>(stored));
    } else {
        std::copy(indices.begin(), indices.end(), reinterpret_cast<uint32_t*>(stored));
    }
}

void Mesh::run(Context& context) const {
    if (context.inside_begin()) return report(context, kInsideBeginError);
    allow_for(context, layout_ & kMaterialAttributes, projective_inputs_);
    Pipeline& pipeline = *context.pipeline;
    if (!pipeline.prepare(context)) return;
    engine::Renderer& renderer = context.renderer();
    set_inputs(context, renderer);
    engine::DrawCall call{.index_bytes = index_bytes_, .indices = {memory_}};
    const auto& ranges = pipeline.needs_separate_draws()     ? separate_
                         : pipeline.needs_whole_primitives() ? whole_
                                                             : merged_;
    for (const Primitive& range : ranges) {
        if (!check(context, check_drawable(context, GLenum(range.topology)))) continue;
        call.topology = range.topology;
        call.count = range.count;
        call.indices.address = indices_offset_ + size_t{range.first} * index_bytes_;
        pipeline.draw(context, renderer, call);
    }
}

void Mesh::set_inputs(Context& context, engine::Renderer& renderer) const {
    Pipeline& pipeline = *context.pipeline;
    const uint32_t stride = std::popcount(layout_) * sizeof(Vec4);
    for_each_bit(pipeline.inputs(), [&](int i) {
        const int stored = stored_attribute(i);
        if (!has_bit(layout_, stored)) return pipeline.set_constant_input(renderer, i, context.current[i]);
        pipeline.set_input(renderer, i,
                           {formats::kRgba32f, &memory_, place_in_vertex(layout_, stored) * sizeof(Vec4), stride});
    });
}

}  // namespace rastrum::gl
