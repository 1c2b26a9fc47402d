#include "stages/opacity.h"

namespace rastrum::stages {
namespace {

using namespace ir;

// Varyings are those of one vertex. Every other input comes from the item's index, which marks it as unknown.
class VertexAsFragment : public WithResources<FragmentInvocation> {
public:
    VertexAsFragment(const FragmentUsage& usage, const SamplerKeys& samplers)
        : WithResources(usage, samplers), layout_(usage.varyings) {}

    F32 varying(int slot, int component, Interpolation) override {
        return load<F32>(argument(&OpacityArguments::vertex) + layout_.index_of(slot, component) * sizeof(float));
    }
    Vec4 window_position() override { return {per_pixel(0), per_pixel(1), per_pixel(2), per_pixel(3)}; }
    Bool front_facing() override { return per_pixel(4) > 0.0F; }
    Bool is_point() override { return per_pixel(5) > 0.0F; }
    Vec2 point_coordinates() override { return {per_pixel(6), per_pixel(7)}; }
    U32 primitive_id() override { return item_index(); }
    void discard_if(Bool condition) override { discarded.set(discarded.get() | condition); }

    Var<Bool> discarded{Bool(false)};

private:
    // Each is different, or the optimiser could cancel one against another.
    static F32 per_pixel(uint32_t which) { return as<F32>(item_index() * (2 * which + 3)); }

    const VaryingLayout& layout_;
};

}  // namespace

void emit_opacity_kernel(const FragmentShader& shader, const FragmentUsage& usage, const OpacityKey& key) {
    VertexAsFragment fragment(usage, key.samplers);
    shader(fragment);
    const auto alpha = [&](int target) {
        return key.alpha_to_one ? F32(1.0F) : or_zero(fragment.colors[fragment.broadcasts_color ? 0 : target][3]);
    };
    Bool is_opaque = emit_alpha_test(key.alpha_compare, key.alpha_is_8_bits, alpha(0)) & !fragment.discarded.get();
    for (int target = 0; target < kMaxColorTargets; ++target)
        if (key.blended_targets >> target & 1) is_opaque = is_opaque & (alpha(target) >= 1.0F);
    store_item(argument(&OpacityArguments::verdicts), bits_if(is_opaque, 1));
}

std::optional<std::vector<uint32_t>> words_deciding_opacity(const Program& program) {
    const auto is_vertex = [&](const Instruction& base) {
        return base.op == Op::load_pointer && program[base.in[0]].op == Op::arguments &&
               base.immediate == offset_of(&OpacityArguments::vertex);
    };
    std::vector<uint32_t> offsets;
    for (const Instruction& instruction : program.code) {
        if (instruction.op == Op::item_index) return std::nullopt;
        if (instruction.op == Op::load_word && is_vertex(program[instruction.in[0]]))
            offsets.push_back(instruction.immediate);
    }
    return offsets;
}

}  // namespace rastrum::stages
