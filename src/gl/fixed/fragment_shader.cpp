// GL 2.1 §3.8.13 to §3.10. Colours are worked out from the last unit backwards, a channel at a time, so that the shader
// asks for no varying or texture that a later unit replaces.
#include <optional>

#include "gl/fixed/shader_math.h"
#include "gl/fixed/shaders.h"

namespace rastrum::gl {
namespace {

constexpr int kAlpha = 3;

class FragmentGenerator {
public:
    FragmentGenerator(const FragmentKey& key, UniformLayout& layout, stages::FragmentInvocation& fragment)
        : key_(key), fragment_(fragment), uniforms_(fragment.uniforms(), layout) {}

    void emit() {
        if (key_.rectangle_coverage) fragment_.discard_if(rectangle_texel(kRectangleCoverage)[0] == 0.0F);
        if (key_.rectangle_depth) fragment_.depth = rectangle_texel(kRectangleDepth)[0];
        if (!key_.colored) return;
        if (key_.rectangle_color) image_color_ = rectangle_texel(kRectangleColor);
        ir::Vec4& color = fragment_.colors[0];
        for (int channel = 0; channel < 4; ++channel) color[channel] = color_before(kMaxTextureUnits, channel);
        if (key_.color_sum) add_secondary_color(color);
        if (key_.fog != FogMode::none) add_fog(color);
        if (key_.fades_points)
            color[kAlpha] = color[kAlpha] * ir::select(fragment_.is_point(), input(kFogSlot, 1), 1.0F);
    }

    // A traced vertex has the varyings that its fragment shader reads.
    void ask_for_traced_varyings() {
        for (int component = 0; component < 4; ++component) {
            vertex_color(kColorSlot, component);
            vertex_color(kSecondaryColorSlot, component);
            for (int unit = 0; unit < kMaxTextureUnits; ++unit) input(kTexCoordSlot0 + unit, component);
        }
        input(kFogSlot, 0);
    }

private:
    using Channels = std::array<std::optional<ir::F32>, 4>;

    ir::F32 clamped_input(ir::F32 value) const { return key_.clamps_inputs ? ir::saturate(value) : value; }
    ir::F32 clamped_result(ir::F32 value) const { return key_.clamps_results ? ir::saturate(value) : value; }

    ir::F32 input(int slot, int component, bool flat = false) {
        if (key_.purpose == Purpose::pixel_rectangle)
            return uniforms_.vector(Variable::raster_varying, slot)[component];
        return fragment_.varying(slot, component,
                                 flat ? stages::Interpolation::flat : stages::Interpolation::perspective);
    }

    ir::F32 vertex_color(int slot, int channel) {
        const ir::F32 front = input(slot, channel, key_.flat);
        if (!key_.two_sided) return front;
        const ir::F32 back = input(slot + kBackColorSlot, channel, key_.flat);
        return ir::select(fragment_.front_facing(), front, back);
    }

    ir::F32 primary_color(int channel) {
        return clamped_input(image_color_ ? (*image_color_)[channel] : vertex_color(kColorSlot, channel));
    }

    ir::Vec4 rectangle_texel(RectangleUnit unit) { return emit_rectangle_texel(uniforms_, fragment_, unit); }

    ir::F32 tex_coord(int unit, int component) {
        const ir::F32 interpolated = input(kTexCoordSlot0 + unit, component);
        if (!key_.units[unit].sprite) return interpolated;
        const ir::Vec2 point = fragment_.point_coordinates();
        const ir::Vec4 replaced{point[0], key_.sprites_from_top ? 1.0F - point[1] : point[1], 0.0F, 1.0F};
        return ir::select(fragment_.is_point(), replaced[component], interpolated);
    }

    ir::Vec4 sample(int unit) {
        const TextureUnitKey& key = key_.units[unit];
        const ir::F32 inverse_q = key.projective ? 1.0F / tex_coord(unit, 3) : ir::F32(1.0F);
        const auto projected = [&](int i) {
            return key.projective ? tex_coord(unit, i) * inverse_q : tex_coord(unit, i);
        };
        stages::SampleRequest request{{0.0F, 0.0F, 0.0F}, 0.0F};
        for (int i = 0; i < key.dimensions; ++i) request.coordinates[i] = projected(i);
        if (key.compares) request.reference = projected(2);
        return fragment_.sample(unit, request);
    }

    ir::F32 texel(int unit, int channel) {
        std::optional<ir::Vec4>& known = texels_[unit];
        if (!known) known = sample(unit);
        return (*known)[channel];  // As in Mesa, only what a combiner makes of a texel is clamped.
    }

    ir::F32 source(int unit, CombineArgument::Source from, int channel) {
        using enum CombineArgument::Source;
        switch (from) {
            case previous: return color_before(unit, channel);
            case primary_color: return this->primary_color(channel);
            case constant: return uniforms_.vector(Variable::environment_color, unit)[channel];
            default: return texel(int(from) - int(texture0), channel);
        }
    }

    ir::Vec3 arguments(int unit, const CombinerKey& combiner, int channel) {
        ir::Vec3 values;
        for (int i = 0; i < argument_count(combiner.function); ++i) {
            const CombineArgument& argument = combiner.arguments[i];
            values[i] = source(unit, argument.source, argument.alpha ? kAlpha : channel);
            if (argument.inverted) values[i] = 1.0F - values[i];
        }
        return values;
    }

    ir::F32 dot3(int unit, const CombinerKey& combiner) {
        ir::F32 sum = 0.0F;
        for (int channel = 0; channel < 3; ++channel) {
            const ir::Vec3 values = arguments(unit, combiner, channel);
            sum = ir::fma(values[0] - 0.5F, values[1] - 0.5F, sum);
        }
        return sum * 4.0F;
    }

    ir::F32 unscaled(int unit, const CombinerKey& combiner, int channel) {
        if (combiner.function >= CombineFunction::dot3) return dot3(unit, combiner);
        const auto [a, b, c] = arguments(unit, combiner, channel);
        switch (combiner.function) {
            case CombineFunction::modulate: return a * b;
            case CombineFunction::add: return a + b;
            case CombineFunction::add_signed: return a + b - 0.5F;
            case CombineFunction::interpolate: return ir::lerp(b, a, c);
            case CombineFunction::subtract: return a - b;
            default: return a;
        }
    }

    ir::F32 combine(int unit, int channel) {
        using enum CombineFunction;
        const TextureUnitKey& key = key_.units[unit];
        const CombinerKey& combiner = channel != kAlpha || key.rgb.function == dot3_with_alpha ? key.rgb : key.alpha;
        const ir::F32 result = unscaled(unit, combiner, channel);
        if (combiner.doublings != 0) return clamped_result(result * float(1 << combiner.doublings));
        const CombineFunction function = combiner.function;
        return function == replace || function == modulate || function == interpolate ? clamped_input(result)
                                                                                      : clamped_result(result);
    }

    // The colour that enters `unit`.
    ir::F32 color_before(int unit, int channel) {
        if (unit == 0) return primary_color(channel);
        std::optional<ir::F32>& known = results_[unit - 1][channel];
        if (!known) known = combine(unit - 1, channel);
        return *known;
    }

    void add_secondary_color(ir::Vec4& color) {
        for (int i = 0; i < 3; ++i) color[i] = clamped_result(color[i] + vertex_color(kSecondaryColorSlot, i));
    }

    ir::F32 fog_factor() {
        const ir::F32 distance = input(kFogSlot, 0);
        const ir::Vec4 factors = uniforms_.vector(Variable::fog_factors);
        switch (key_.fog) {
            case FogMode::linear: return ir::fma(factors[0], distance, factors[1]);
            case FogMode::exp: return ir::exp2(factors[2] * distance);
            default: return ir::exp2(factors[3] * distance * distance);
        }
    }

    void add_fog(ir::Vec4& color) {
        const ir::F32 thickness = 1.0F - ir::saturate(fog_factor());
        const ir::Vec4 fog = uniforms_.vector(Variable::fog_color);
        for (int i = 0; i < 3; ++i) color[i] = ir::lerp(color[i], fog[i], thickness);
    }

    const FragmentKey& key_;
    stages::FragmentInvocation& fragment_;
    UniformReader uniforms_;
    std::optional<ir::Vec4> image_color_;
    std::array<std::optional<ir::Vec4>, kMaxTextureUnits> texels_;
    std::array<Channels, kMaxTextureUnits> results_;
};

}  // namespace

ir::Vec4 emit_rectangle_texel(const UniformReader& uniforms, stages::FragmentInvocation& fragment, RectangleUnit unit) {
    const ir::Vec4 window = fragment.window_position(), mapping = uniforms.vector(Variable::pixel_mapping);
    stages::SampleRequest request{.lod_source = stages::SampleRequest::Lod::given};
    request.coordinates = {(window[0] - mapping[0]) * mapping[2], (window[1] - mapping[1]) * mapping[3], 0.0F};
    return fragment.sample(unit, request);
}

void emit_shader(const FragmentKey& key, UniformLayout& layout, stages::FragmentInvocation& fragment) {
    FragmentGenerator generator(key, layout, fragment);
    if (key.purpose == Purpose::trace) return generator.ask_for_traced_varyings();
    generator.emit();
}

}  // namespace rastrum::gl
