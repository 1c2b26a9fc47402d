#include "stages/geometry.h"

namespace rastrum::stages {
namespace {

using namespace ir;

U32 word_of_vertex(Ptr vertices, U32 offset, const VaryingLayout& layout, int slot, int component) {
    const int index = layout.index_of(slot, component);
    return gather(vertices + index / 4 * 4 * sizeof(float), offset, 4)[index % 4];
}

class EmittingInvocation : public WithResources<GeometryInvocation> {
public:
    EmittingInvocation(const GeometryShader& shader, const GeometryUsage& usage, const GeometryKey& key)
        : WithResources(usage, key.samplers),
          inputs_(usage.inputs),
          outputs_(key.outputs),
          limit_(shader.max_vertices),
          words_(key.outputs.vertex_bytes() / sizeof(float)),
          emitted_((limit_ + 1) * words_) {}

    F32 input(int vertex, int slot, int component) override {
        const U32 offset = load_item(argument(&GeometryArguments::corners).at(vertex)) * inputs_.vertex_bytes();
        return as<F32>(word_of_vertex(argument(&GeometryArguments::inputs), offset, inputs_, slot, component));
    }
    U32 input_primitive_id() override { return load_item(argument(&GeometryArguments::primitive_ids)); }

    // Vertices past the limit all land in one spare place.
    void emit_vertex() override {
        const U32 start = count_.get() * words_;
        uint32_t index = 0;
        outputs_.for_each([&](int slot, int component) { emitted_.set(start + index++, output(slot, component)); });
        count_.set(min(count_.get() + 1U, U32(limit_)));
        starts_strip_.set(0U);
        static_cast<VertexOutputs&>(*this) = {};
        layer = primitive_id = std::nullopt;
    }
    void end_primitive() override { starts_strip_.set(1U); }

    void store() const {
        const Ptr vertices = argument(&GeometryArguments::outputs);
        store_item(argument(&GeometryArguments::counts), count_.get());
        for (uint32_t vertex = 0; vertex < limit_; ++vertex) {
            if_then(any(count_.get() > vertex), [&] {
                for (uint32_t i = vertex * words_; i < (vertex + 1) * words_; i += 4) {
                    const Words four{emitted_.get(i), emitted_.get(i + 1), emitted_.get(i + 2), emitted_.get(i + 3)};
                    store_items(vertices + i * sizeof(float), size_t{limit_} * words_ * sizeof(float), four);
                }
            });
        }
    }

private:
    U32 output(int slot, int component) const {
        if (slot != kPrimitiveSlot || component == kPointSizeComponent)
            return as<U32>(output_at(*this, slot, component));
        if (component == kStartsStripComponent) return starts_strip_.get();
        return (component == kLayerComponent ? layer : primitive_id).value_or(0U);
    }

    const VaryingLayout &inputs_, &outputs_;
    uint32_t limit_, words_;
    LocalArray emitted_;
    Var<U32> count_{0U}, starts_strip_{1U};
};

}  // namespace

VaryingLayout emitted_layout(VaryingLayout wanted, const OutputUsage& usage) {
    wanted.components[kPositionSlot] = wanted.components[kPrimitiveSlot] = 0xf;
    for (int i = 0; i < kMaxClipDistances; ++i)
        if (usage.clip_distances >> i & 1) wanted.add(kClipDistanceSlot + i / 4, i % 4);
    return wanted;
}

void emit_geometry_kernel(const GeometryShader& shader, const GeometryUsage& usage, const GeometryKey& key) {
    EmittingInvocation primitive(shader, usage, key);
    shader.emit(primitive);
    primitive.store();
}

void replay_vertex(VertexInvocation& vertex, const VaryingLayout& emitted, const OutputUsage& usage, int max_vertices) {
    // Lanes past the last vertex hold numbers from earlier draws.
    const U32 offset = min(vertex.vertex_id(), U32(kShadedPrimitives * max_vertices - 1)) * emitted.vertex_bytes();
    emitted.for_each([&](int slot, int component) {
        const F32 value = as<F32>(word_of_vertex(vertex.uniforms(), offset, emitted, slot, component));
        const int distance = 4 * (slot - kClipDistanceSlot) + component;
        if (slot < kMaxVaryings) vertex.varyings[slot][component] = value;
        if (slot == kPositionSlot) vertex.position[component] = value;
        if (slot == kPrimitiveSlot && component == kPointSizeComponent && usage.point_size) vertex.point_size = value;
        if (distance >= 0 && usage.clip_distances >> distance & 1) vertex.clip_distances[distance] = value;
    });
}

}  // namespace rastrum::stages
