#include "toolkit/scene_file/settings.h"

#include "toolkit/color/output_settings.h"
#include "toolkit/scene/validate.h"
#include "toolkit/scene_file/colors.h"
#include "toolkit/scene_file/materials.h"
#include "toolkit/scene_file/node_fields.h"
#include "toolkit/scene_file/textures.h"

namespace rastrum::scene_file {
namespace {

Vec3 read_up(const Value& value) {
    return value.is_scalar() ? Mat3(1)[int(word_index(value, "x y z"))] : direction(value);
}

}  // namespace

void read_render_settings(const Value& value, Source& source, RenderSettings& settings) {
    const auto read_size = [&](const Value& given) {
        const glm::ivec2 size = picture_size(given);
        settings.width = size.x;
        settings.height = size.y;
    };
    read(value, {{"path_tracing", settings.path_tracing, boolean},
                 {"renderer", settings.renderer, one_of<RendererKind>("raster ray vector")},
                 {"size", read_size},
                 {"camera", settings.view.camera, text},
                 {"fps", settings.fps, between(0.001, 10000)},
                 {"lighting", settings.lighting, one_of<Lighting>("auto scene studio")},
                 {"shading", settings.shading, one_of<Shading>(kShadingWords)},
                 {"shadows", settings.shadows, boolean},
                 {"transparent", settings.transparent, boolean},
                 {"style", settings.style, one_of<DrawStyle>("shaded edges wireframe hidden_line")},
                 {"line_color", settings.line_color, in(source, read_color)},
                 {"line_width", settings.line_width, between(0.01, 256)},
                 {"edge_angle", settings.edge_angle, angle_between(0, 180)},
                 {"dash_hidden", settings.dash_hidden, boolean},
                 {"samples", settings.samples, whole(1, 1 << 20)},
                 {"filter", settings.filter, one_of<PixelFilter>("box tent gaussian mitchell")},
                 {"seed", settings.seed, seed},
                 {"tolerance", settings.tolerance, between(0.001, 1000)},
                 {"level_of_detail", settings.level_of_detail, boolean},
                 {"max_depth", settings.max_depth, whole(0, 256)},
                 {"adaptive_threshold", settings.adaptive_threshold, fraction}});
    if (settings.path_tracing && !value.find("renderer")) settings.renderer = RendererKind::ray;
}

void read_view(const Value& value, View& view) {
    std::vector<Track> tracks;
    Fields lens = camera_fields(view.lens, {tracks});
    std::erase_if(lens, [](const Field& field) {
        const std::string_view key = field.key;
        return key == "height" || key == "near" || key == "far";
    });
    read(value, lens + Fields{{"up", view.up, read_up},
                              {"azimuth", view.azimuth, angle},
                              {"elevation", view.elevation, angle_between(-90, 90)},
                              {"margin", view.margin, between(0, 0.9)},
                              {"zoom", view.zoom, between(1e-6, 1e6)},
                              {"pan", view.pan, vec2},
                              {"fit_ball", view.fit_ball, boolean},
                              {"turntable", view.turntable, number}});
    if (!tracks.empty()) value.fail({"the view cannot have key frames, but a camera can"});
}

OutputSettings read_output(const Value& value, Source& source) {
    OutputSettings output;
    const auto read_gamma = [](const Value& gamma) {
        return gamma.is("srgb") ? std::nullopt : std::optional(number_in(gamma, 0.1, 10));
    };
    read(value, Fields{{"exposure", output.exposure, between(-detail::kMaxExposure, detail::kMaxExposure)},
                       {"tone_map", output.tone_map, one_of<ToneMap>("none neutral aces reinhard soft")},
                       {"gamma", output.gamma, read_gamma}} +
                    few_color_fields(output, source));
    return output;
}

Backdrop read_backdrop(const Value& value, Source& source) {
    if (value.is("environment")) return {.environment = true};
    Backdrop backdrop;
    const auto color = in(source, read_color);
    const auto read_plain = [&](const Value& plain) { backdrop.top = backdrop.bottom = color(plain); };
    if (value.kind == Value::Kind::empty) read_plain(value);
    read_short(value, {{"color", read_plain},
                       {"top", backdrop.top, color},
                       {"bottom", backdrop.bottom, color},
                       {"environment", backdrop.environment, boolean},
                       {"blur", backdrop.blur, fraction}});
    return backdrop;
}

Fog read_fog(const Value& value, Source& source, const Animator& animator) {
    Fog fog;
    if (value.find("end")) fog.kind = FogKind::linear;
    read(value, {{"type", fog.kind, one_of<FogKind>("linear exponential exponential_squared")},
                 animator.field("color", Property::fog_color, fog.color, in(source, linear_rgb)),
                 {"start", fog.start, not_negative},
                 {"end", fog.end, positive},
                 animator.field("density", Property::fog_density, fog.density, not_negative)});
    detail::validate(fog);
    return fog;
}

}  // namespace rastrum::scene_file
