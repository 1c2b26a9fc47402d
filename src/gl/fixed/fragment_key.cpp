#include <algorithm>

#include "engine/texture.h"
#include "gl/context.h"
#include "gl/draw/color_clamp.h"
#include "gl/fixed/keys.h"
#include "gl/state/enums.h"

namespace rastrum::gl {
namespace {

using Source = CombineArgument::Source;

Source texture_source(int unit) { return Source(int(Source::texture0) + unit); }

// GL 2.1 tables 3.22 and 3.23
void add_classic_environment(TextureUnitKey& key, GLenum mode, BaseFormat base, int unit) {
    using enum CombineFunction;
    const CombineArgument previous{Source::previous}, constant{Source::constant}, texel{texture_source(unit)};
    const CombineArgument texel_alpha{texture_source(unit), true};
    CombinerKey rgb{modulate, {previous, texel}}, alpha = rgb;
    switch (mode) {
        case GL_REPLACE: rgb = alpha = {replace, {texel}}; break;
        case GL_DECAL: rgb = {interpolate, {texel, previous, texel_alpha}}, alpha = {}; break;
        case GL_BLEND: rgb = {interpolate, {constant, previous, texel}}; break;
        case GL_ADD: rgb.function = add; break;
        default: break;
    }
    if (base == BaseFormat::intensity && is_one_of(mode, GL_BLEND, GL_ADD)) alpha = rgb;
    if (base != BaseFormat::alpha) key.rgb = rgb;
    if (base != BaseFormat::luminance && base != BaseFormat::rgb) key.alpha = alpha;
}

CombineFunction combine_function(GLenum function) {
    switch (function) {
        case GL_REPLACE: return CombineFunction::replace;
        case GL_MODULATE: return CombineFunction::modulate;
        case GL_ADD: return CombineFunction::add;
        case GL_ADD_SIGNED: return CombineFunction::add_signed;
        case GL_INTERPOLATE: return CombineFunction::interpolate;
        case GL_SUBTRACT: return CombineFunction::subtract;
        case GL_DOT3_RGB:
        case GL_DOT3_RGB_EXT: return CombineFunction::dot3;
        default: return CombineFunction::dot3_with_alpha;
    }
}

Source combine_source(GLenum source, int unit) {
    switch (source) {
        case GL_PREVIOUS: return Source::previous;
        case GL_PRIMARY_COLOR: return Source::primary_color;
        case GL_CONSTANT: return Source::constant;
        case GL_TEXTURE: return texture_source(unit);
        default: return texture_source(source - GL_TEXTURE0);
    }
}

CombinerKey make_combiner_key(const Combiner& combiner, int unit) {
    CombinerKey key{combine_function(combiner.function)};
    for (int i = 0; i < argument_count(key.function); ++i) {
        const GLenum operand = combiner.operands[i];
        key.arguments[i] = {combine_source(combiner.sources[i], unit), operand >= GL_SRC_ALPHA,
                            is_one_of(operand, GL_ONE_MINUS_SRC_COLOR, GL_ONE_MINUS_SRC_ALPHA)};
    }
    // EXT_texture_env_dot3 differs from the core version only in ignoring the scale.
    if (!is_one_of(combiner.function, GL_DOT3_RGB_EXT, GL_DOT3_RGBA_EXT)) key.doublings = uint8_t(combiner.scale / 2);
    return key;
}

bool has_its_textures(const CombinerKey& key, const UnitTextures& textures) {
    return std::all_of(key.arguments.begin(), key.arguments.end(), [&](const CombineArgument& argument) {
        return argument.source < Source::texture0 || textures[int(argument.source) - int(Source::texture0)].texture;
    });
}

void add_combiners(TextureUnitKey& key, const TextureEnvironment& unit, int index, const UnitTextures& textures) {
    const CombinerKey rgb = make_combiner_key(unit.rgb, index);
    const CombinerKey alpha =
        rgb.function == CombineFunction::dot3_with_alpha ? CombinerKey{} : make_combiner_key(unit.alpha, index);
    // ARB_texture_env_crossbar: a unit that names a missing texture does not blend.
    if (!has_its_textures(rgb, textures) || !has_its_textures(alpha, textures)) return;
    key.rgb = rgb;
    key.alpha = alpha;
}

uint8_t coordinate_count(stages::TextureShape shape) {
    if (shape == stages::TextureShape::line) return 1;
    return shape == stages::TextureShape::volume || shape == stages::TextureShape::cube ? 3 : 2;
}

bool may_be_projective(const Context& context, int unit) {
    const Matrix& matrix = context.matrices.texture[unit].top;
    return has_bit(context.projective_inputs, kTexCoord0 + unit) ||
           has_bit(context.texture_units[unit].enabled_texgens, 3) ||
           Vec4{matrix[3], matrix[7], matrix[11], matrix[15]} != Vec4{0, 0, 0, 1};
}

TextureUnitKey make_unit_key(const Context& context, Purpose purpose, int index, const UnitTextures& textures,
                             bool after_shader) {
    const TextureEnvironment& unit = context.environments[index];
    const stages::SamplerKey& sampler = textures[index].texture->key();
    TextureUnitKey key;
    key.dimensions = coordinate_count(sampler.shape);
    key.projective = sampler.shape != stages::TextureShape::cube &&
                     (purpose == Purpose::pixel_rectangle || after_shader || may_be_projective(context, index));
    key.compares = sampler.mode.compares;
    key.sprite = purpose == Purpose::primitives && context.enabled[Capability::point_sprite] &&
                 has_bit(context.point.replaced_coordinates, index);
    if (unit.mode == GL_COMBINE) {
        add_combiners(key, unit, index, textures);
    } else {
        add_classic_environment(key, unit.mode, textures[index].base, index);
    }
    return key;
}

FogMode fog_mode(const Context& context) {
    if (!context.enabled[Capability::fog]) return FogMode::none;
    return context.fog.mode == GL_LINEAR ? FogMode::linear : context.fog.mode == GL_EXP ? FogMode::exp : FogMode::exp2;
}

}  // namespace

int argument_count(CombineFunction function) {
    return function == CombineFunction::replace ? 1 : function == CombineFunction::interpolate ? 3 : 2;
}

bool colors_are_two_sided(const Context& context, bool after_shader) {
    if (after_shader) return context.enabled[Capability::vertex_program_two_side];
    return context.enabled[Capability::lighting] && context.lighting.two_sided;
}

FragmentKey make_fragment_key(const Context& context, Purpose purpose, const UnitTextures& textures,
                              const FramebufferInfo& framebuffer, bool after_shader) {
    const Capabilities& enabled = context.enabled;
    FragmentKey key{purpose};
    key.colored = purpose == Purpose::trace || context.color.write_masks != ColorMasks{} ||
                  enabled[Capability::alpha_test] || enabled[Capability::sample_alpha_to_coverage];
    if (!key.colored) return key;
    if (purpose != Purpose::pixel_rectangle) {
        key.flat = context.lighting.shade_model == GL_FLAT;
        key.two_sided = colors_are_two_sided(context, after_shader);
    }
    if (purpose == Purpose::trace) return key;
    key.color_sum = enabled[Capability::lighting] && !after_shader
                        ? context.lighting.color_control == GL_SEPARATE_SPECULAR_COLOR
                        : enabled[Capability::color_sum];
    key.fades_points = purpose == Purpose::primitives && !after_shader && points_fade(context, framebuffer.samples);
    key.fog = fog_mode(context);
    bool exceeds_range = key.purpose == Purpose::pixel_rectangle || !clamps_vertex_color(context, framebuffer);
    for (int i = 0; i < kMaxTextureUnits; ++i) {
        if (!textures[i].texture) continue;
        key.units[i] = make_unit_key(context, purpose, i, textures, after_shader);
        key.sprites_from_top |= key.units[i].sprite && context.point.sprite_origin == GL_UPPER_LEFT;
        const ChannelType type = textures[i].texture->key().format.type;
        exceeds_range |= type != ChannelType::unorm && type != ChannelType::srgb;
    }
    key.clamps_results = clamps_fragment_color(context, framebuffer);
    key.clamps_inputs = key.clamps_results && exceeds_range;
    return key;
}

}  // namespace rastrum::gl
