#include "stages/vertex.h"

#include <vector>

#include "stages/format_codec.h"

namespace rastrum::stages {
namespace {

using namespace ir;

class FetchingInvocation : public WithResources<VertexInvocation> {
public:
    FetchingInvocation(const VertexUsage& usage, const VertexKey& key)
        : WithResources(usage, key.samplers), usage_(usage), key_(key) {}

    Vec4 attribute(int index) override {
        const int place = rank_of(usage_.attributes, index);
        const Ptr source = attributes_ + place * sizeof(AttributeArguments);
        const Format& format = key_.attributes[index];
        if (format.bytes == 0) return field(source, &AttributeArguments::constant);
        U32 id = key_.steppings[index] == Stepping::vertex ? vertex_id_ : instance_id();
        if (key_.steppings[index] == Stepping::instance_over_divisor)
            id = id / field(source, &AttributeArguments::divisor);
        const U32 element =
            min(id - field(source, &AttributeArguments::first), field(source, &AttributeArguments::last));
        return emit_fetch(format, field(source, &AttributeArguments::base),
                          element * field(source, &AttributeArguments::stride));
    }

    U32 vertex_id() override { return vertex_id_; }
    U32 instance_id() override {
        return key_.packs_instances ? load_item(ids_ + offsetof(VertexIds, instances))
                                    : argument(&VertexArguments::instance);
    }

private:
    const VertexUsage& usage_;
    const VertexKey& key_;
    Ptr attributes_ = argument(&VertexArguments::attributes);
    Ptr ids_ = argument(&VertexArguments::ids);
    U32 vertex_id_ = load_item(ids_ + offsetof(VertexIds, vertices));
};

U32 frustum_outcodes(const Vec4& position, F32 near_z_per_w) {
    using namespace outcode;
    const auto [x, y, z, w] = position;
    return bits_if(x < -w, kLeft) | bits_if(x > w, kRight) | bits_if(y < -w, kBottom) | bits_if(y > w, kTop) |
           bits_if(z < w * near_z_per_w, kNear) | bits_if(z > w, kFar);
}

Bool in_guard_band(F32 coordinate) { return (coordinate >= kGuardBandLow) & (coordinate <= kGuardBandHigh); }

U32 snap(F32 coordinate, U32 codes) {
    return as<U32>(round_to_int(coordinate * float{kSubpixels})) << uint32_t{outcode::kBits} | codes;
}

void store_column(Ptr columns, int column, F32 value) {
    store_item(columns + column * sizeof(Positions::Column), as<U32>(value));
}

// Returns a bit for each distance that is negative or not a number.
U32 store_distances(const VertexInvocation& vertex, Ptr columns) {
    U32 codes = 0U;
    for (int i = 0; i < kMaxClipDistances; ++i) {
        if (!vertex.clip_distances[i]) continue;
        store_column(columns, i, *vertex.clip_distances[i]);
        codes = codes | bits_if(!(*vertex.clip_distances[i] >= 0.0F), 1U << i);
    }
    return codes;
}

}  // namespace

void emit_position_kernel(const VertexShader& shader, const VertexUsage& usage, const VertexKey& key) {
    FetchingInvocation vertex(usage, key);
    shader(vertex);
    const Vec4 position = or_zero(vertex.position);

    const Ptr output = argument(&VertexArguments::output);
    for (int i = 0; i < 4; ++i) store_column(output + offsetof(Positions, clip), i, position[i]);
    if (vertex.point_size) store_column(output + offsetof(Positions, point_size), 0, *vertex.point_size);
    const U32 distance_codes = store_distances(vertex, output + offsetof(Positions, distances));

    const Ptr view = argument(&VertexArguments::view);
    const Vec3 scale = field(view, &ViewArguments::scale), offset = field(view, &ViewArguments::offset);
    const F32 inverse_w = 1.0F / position[3];
    Vec3 window;
    for (int i = 0; i < 3; ++i) window[i] = fma(position[i] * inverse_w, scale[i], offset[i]);

    const Bool projectable =
        (inverse_w > 0.0F) & in_guard_band(window[0]) & in_guard_band(window[1]) & in_guard_band(window[2]);
    U32 codes = (frustum_outcodes(position, field(view, &ViewArguments::near_z_per_w)) &
                 field(view, &ViewArguments::clipping_outcodes)) |
                bits_if(!projectable, outcode::kGuardBand);
    if (vertex.edge_flag) codes = codes | bits_if(!*vertex.edge_flag, outcode::kHiddenEdge);
    store_items(output + offsetof(Positions, screen), sizeof(ScreenVertex),
                words_of(snap(window[0], codes), snap(window[1], distance_codes), window[2], inverse_w));
}

void emit_varyings_kernel(const VertexShader& shader, const VertexUsage& usage, const VaryingsKey& key) {
    FetchingInvocation vertex(usage, key.inputs);
    shader(vertex);

    const uint32_t stride = key.layout.vertex_bytes();
    std::vector<U32> words;
    key.layout.for_each([&](int slot, int component) { words.push_back(as<U32>(output_at(vertex, slot, component))); });
    words.resize(stride / sizeof(float), U32(0U));

    const Ptr output = argument(&VertexArguments::output);
    for (size_t i = 0; i < words.size(); i += 4) store_items(output + i * sizeof(float), stride, {&words[i], 4});
}

}  // namespace rastrum::stages
