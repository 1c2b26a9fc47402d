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

constexpr int kHashBits = 14;

uint64_t hash_step(uint64_t hash, const Vec4& value) {
    constexpr uint64_t kGoldenRatio = 0x9e3779b97f4a7c15;
    const auto [low, high] = std::bit_cast<std::array<uint64_t, 2>>(value);
    return (std::rotl(hash, 23) ^ low ^ std::rotl(high * kGoldenRatio, 29)) * kGoldenRatio;
}

AttributeMask find_projective_inputs(const MeshSource& source) {
    AttributeMask found = 0;
    const std::span<const Vec4> values = source.values();
    for_each_bit(source.layout & (bit(kGenericAttribute) - bit(kTexCoord0)), [&](int attribute) {
        for (size_t i = place_in_vertex(source.layout, attribute); i < values.size(); i += source.stride) {
            if (values[i][3] != 1) found |= bit(attribute);
        }
    });
    return found;
}

template <class Index>
void store_indices(std::span<const uint32_t> indices, std::span<const uint32_t> corners, std::byte* place) {
    Index* const rest = std::copy(indices.begin(), indices.end(), reinterpret_cast<Index*>(place));
    std::transform(corners.begin(), corners.end(), rest, [&](uint32_t corner) { return Index(indices[corner]); });
}

}  // namespace

void MeshSource::restart(AttributeMask attributes) {
    layout = attributes;
    stride = std::popcount(layout);
    vertices = 0;
    indices.clear();
    primitives.clear();
}

void MeshSource::add_vertex(const CurrentValues& vertex) {
    const size_t start = size_t{vertices} * stride;
    if (values_.size() < start + stride) {
        latest_.resize(size_t{1} << kHashBits);
        values_.resize(2 * (start + stride));
    }
    Vec4* const added = &values_[start];
    Vec4* end = added;
    uint64_t hash = 0;
    for_each_bit(layout, [&](int i) { hash = hash_step(hash, *end++ = vertex[i]); });
    uint32_t& index = latest_[hash >> (64 - kHashBits)];
    if (index >= vertices || !std::equal(added, end, &values_[size_t{index} * stride], same_bits<4>))
        index = vertices++;
    indices.push_back(index);
}

// The indices are those of the source, and then those of the draws that merge its primitives.
Mesh::Mesh(const MeshSource& source)
    : layout_(source.layout), projective_inputs_(find_projective_inputs(source)), separate_(source.primitives) {
    for (const Primitive& primitive : separate_) append_primitive(whole_, primitive);
    std::vector<MergedDraw> draws;
    std::vector<uint32_t> corners;
    merge_primitives(whole_, draws, corners);
    const auto merged_start = uint32_t(source.indices.size());
    for (const MergedDraw& draw : draws)
        merged_.push_back({draw.topology, draw.first + (draw.indexed ? merged_start : 0), draw.count});

    const bool are_short = source.vertices <= std::numeric_limits<uint16_t>::max();
    index_bytes_ = are_short ? sizeof(uint16_t) : sizeof(uint32_t);
    indices_offset_ = source.values().size_bytes();
    memory_ =
        std::make_shared<Memory>(indices_offset_ + (merged_start + corners.size()) * index_bytes_, Memory::Unfilled{});
    std::memcpy(memory_->data(), source.values().data(), indices_offset_);
    const auto store = are_short ? store_indices<uint16_t> : store_indices<uint32_t>;
    store(source.indices, corners, memory_->data() + indices_offset_);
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
