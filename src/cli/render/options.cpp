// Every option of `rastrum render`. A list of words is in the order of its enum.
#include "cli/render/options.h"

#include <cstdlib>

#include "base/settings.h"
#include "toolkit/color/output_settings.h"

namespace rastrum::cli {
namespace {

constexpr const char* kFormats = "png|jpeg|exr|svg|gif|tiff|npy";
constexpr const char* kIntents = "perceptual|relative|saturation|absolute";
constexpr const char* kRenderers = "raster|ray|vector";
constexpr const char* kDrivers = "rastrum|system";
constexpr const char* kProjections = "perspective|orthographic|oblique";
constexpr const char* kShadings = "pbr|phong|gouraud|flat|unlit";
constexpr const char* kStyles = "shaded|edges|wireframe|hidden-line";
constexpr const char* kLightings = "auto|scene|studio";
constexpr const char* kMappings = "equirectangular|cube|sphere|dual-paraboloid";
constexpr const char* kFilters = "box|tent|gaussian|mitchell";
constexpr const char* kToneMaps = "none|neutral|aces|reinhard|soft";
constexpr const char* kDithers = "none|ordered|halftone|floyd-steinberg|jarvis|stucki";

template <class Field, class Given>
void set(Request& request, Field RenderSettings::*field, Given value) {
    request.edits.emplace_back([=](Scene& scene) { scene.settings.*field = value; });
}

template <class Field, class Given>
void set(Request& request, Field OutputSettings::*field, Given value) {
    request.edits.emplace_back([=](Scene& scene) { scene.settings.output.*field = value; });
}

template <class Field, class Given>
void set(Request& request, Field View::*field, Given value) {
    request.edits.emplace_back([=](Scene& scene) { scene.settings.view.*field = value; });
}

// For whichever camera is used.
template <class Field>
void set(Request& request, Field Camera::*field, Field value) {
    request.edits.emplace_back([=](Scene& scene) {
        scene.settings.view.lens.*field = value;
        for (Node& node : scene.nodes)
            if (node.camera) *node.camera.*field = value;
    });
}

template <class Field, class Given>
void set_framing(Request& request, const Value& option, Field field, Given value) {
    request.framing_option = option.option();
    set(request, field, value);
}

template <Content kContent>
void add_output(Request& request, const Value& value) {
    request.outputs.push_back({value.text() == "-" ? "/dev/stdout" : value.text(), kContent});
}

void set_size(Request& request, const Value& value) {
    set(request, &RenderSettings::width, value.size().x);
    set(request, &RenderSettings::height, value.size().y);
}

void set_background(Request& request, const Value& value) {
    Backdrop backdrop{.environment = value.text() == "environment"};
    if (!backdrop.environment) {
        const std::vector<Value> colors = value.parts(",", 1, 2, "a colour, two with a comma, or environment");
        backdrop = {colors.front().color(), colors.back().color()};
    }
    request.transparent = backdrop.top.a == 0 && backdrop.bottom.a == 0;
    set(request, &RenderSettings::transparent, request.transparent);
    request.edits.emplace_back([=](Scene& scene) {
        const float blur = scene.backdrop ? scene.backdrop->blur : 0;
        scene.backdrop.emplace(backdrop).blur = blur;
    });
}

void set_blur(Request& request, const Value& value) {
    request.edits.emplace_back([blur = float(value.number(0, 1))](Scene& scene) {
        scene.backdrop = scene.backdrop.value_or(Backdrop{.environment = true});
        scene.backdrop->blur = blur;
    });
}

void set_frames(Request& request, const Value& value) {
    FrameRange& range = request.frames.emplace();
    if (value.text() == "all") return;
    const std::vector<Value> numbers = value.parts(":-", 1, 3, "all, N, FIRST:LAST or FIRST:LAST:STEP");
    range.first = numbers[0].whole_number(0, kMaxFrames - 1);
    if (numbers.size() == 1) range.last = range.first;
    if (numbers.size() > 1 && !numbers[1].text().empty())
        range.last = numbers[1].whole_number(range.first, kMaxFrames - 1);
    if (numbers.size() > 2) range.step = numbers[2].whole_number(1, kMaxFrames);
}

void set_pan(Request& request, const Value& value) {
    const std::vector<Value> moves = value.parts(",", 2, 2, "RIGHT,UP");
    set_framing(request, value, &View::pan, Vec2(moves[0].number(), moves[1].number()));
}

// A scene's palette would otherwise win over a count of colours, and its count over a number of levels.
void set_few_colors(Request& request, const Palette& palette, int colors, int levels) {
    set(request, &OutputSettings::palette, palette);
    set(request, &OutputSettings::colors, colors);
    set(request, &OutputSettings::levels, levels);
}

void set_palette(Request& request, const Value& value) {
    Palette palette;
    for (const Value& part : value.parts(",", 1, 256, "up to 256 colours, with commas between"))
        palette.push_back(part.color().to_rgba8());
    set_few_colors(request, palette, 0, 0);
}

void set_gamma(Request& request, const Value& value) {
    set(request, &OutputSettings::gamma, value.text() == "srgb" ? std::nullopt : std::optional(value.number(0.1, 10)));
}

void set_path_tracing(Request& request, const Value& /*value*/) {
    request.renderer = request.renderer.value_or(RendererKind::ray);
    set(request, &RenderSettings::path_tracing, request.path_tracing = true);
}

using R = Request&;
using V = const Value&;

constexpr Option kOutputOptions[] = {
    {"output", "FILE",
     "A .png, .jpg, .exr, .svg, .gif, .tif (CMYK) or .npy file, a folder/, or - for standard output. "
     "{name} is the input's name and {frame} the frame's number. May be repeated. Default: {name}-render.png",
     add_output<Content::color>, 'o'},
    {"format", kFormats, "The format of a folder's pictures, or where the name does not tell",
     [](R r, V v) { r.format = FileFormat(v.choice(kFormats)); }},
    {"size", "WxH", "In pixels; one number makes a square. Default: 1024x768", set_size, 's'},
    {"transparent", nullptr, "Leave out the background",
     [](R r, V) { set(r, &RenderSettings::transparent, r.transparent = true); }, 't'},
    {"background", "COLOR", "A colour, TOP,BOTTOM for a gradient, or the word environment", set_background, 'b'},
    {"depth", "FILE", "Also write depths, as .exr, .npy or a 16-bit .png", add_output<Content::depth>},
    {"normals", "FILE", "Also write the world's normals, likewise", add_output<Content::normals>},
    {"ids", "FILE", "Also write object ids, likewise", add_output<Content::object_ids>},
    {"id-names", "FILE", "Also write each id's name, as JSON", add_output<Content::object_names>},
    {"depth-scale", "STEPS", "A depth PNG's steps for each unit. Default: the farthest surface is 65535",
     [](R r, V v) { r.files.depth_scale = v.positive_number(); }},
    {"quality", "1..100", "For JPEG. Default: 92", [](R r, V v) { r.files.jpeg_quality = v.whole_number(1, 100); }},
    {"profile", "FILE", "The press's ICC profile, for TIFF. Default: ideal inks",
     [](R r, V v) { r.profile = v.text(); }},
    {"intent", kIntents, "How colours are fitted to the profile",
     [](R r, V v) { r.files.print.intent = RenderingIntent(v.choice(kIntents)); }},
    {"dpi", "DOTS", "A TIFF's dots per inch. Default: 300",
     [](R r, V v) { r.files.print.dots_per_inch = v.number(1, 100000); }},
};

constexpr Option kFrameOptions[] = {
    {"turntable", "FRAMES", "Go once round the scene in this many frames",
     [](R r, V v) { r.turntable = v.whole_number(1, kMaxFrames); }},
    {"frames", "RANGE", "all, N, FIRST:LAST or FIRST:LAST:STEP, from 0. Default for a GIF or a name with {frame}: all",
     set_frames},
    {"time", "SECONDS", "The moment of a single picture. Default: 0", [](R r, V v) { r.time = v.number(); }},
    {"fps", "RATE", "Frames in a second. Default: 24",
     [](R r, V v) { set(r, &RenderSettings::fps, v.number(0.001, 10000)); }},
    {"animation", "NAME", "By name or number, or all or none. Default: the first",
     [](R r, V v) { set(r, &RenderSettings::animation, v.text()); }},
    {"shard", "I/N",
     "Do only this part of the frames and files, with I from 0. Default: the rank, if mpirun or srun starts the "
     "command. auto takes the rank through a script too",
     [](R r, V v) { r.shard = v.text(); }},
};

constexpr Option kCameraOptions[] = {
    {"camera", "NAME", "One of the file's, by name or number, or auto to frame the scene. Default: the first, or auto",
     [](R r, V v) { r.camera = v.text(); }},
    {"up", "AXIS", "x, y, z, -x, -y or -z", [](R r, V v) { set(r, &View::up, v.axis()); }},
    {"azimuth", "DEGREES", "Round the up axis; 0 is the front",
     [](R r, V v) { set_framing(r, v, &View::azimuth, v.angle()); }},
    {"elevation", "DEGREES", "Above the horizon, from -90 to 90",
     [](R r, V v) { set_framing(r, v, &View::elevation, v.angle(-90, 90)); }},
    {"projection", kProjections, "",
     [](R r, V v) { set_framing(r, v, &Camera::projection, Projection(v.choice(kProjections))); }},
    {"zoom", "FACTOR", "Above 1 is closer", [](R r, V v) { set_framing(r, v, &View::zoom, v.positive_number()); }},
    {"pan", "RIGHT,UP", "Move the camera, in heights of the picture", set_pan},
    {"margin", "SHARE", "How much is left clear round the scene. Default: 0.06",
     [](R r, V v) { set_framing(r, v, &View::margin, v.number(0, 0.9)); }},
    {"fit-ball", nullptr, "Keep the same scale from every side",
     [](R r, V v) { set_framing(r, v, &View::fit_ball, true); }},
    {"eye", "X,Y,Z", "Put a perspective camera here", [](R r, V v) { r.eye = v.point(); }},
    {"target", "X,Y,Z", "What that camera looks at. Default: the scene's centre",
     [](R r, V v) { r.target = v.point(); }},
    {"fov", "DEGREES", "From the bottom of the picture to the top",
     [](R r, V v) { set(r, &Camera::fov, v.angle(0.01, 179)); }},
    {"aperture", "LENGTH", "The lens's diameter, for depth of field",
     [](R r, V v) { set(r, &Camera::aperture, v.number(0)); }},
    {"focus", "LENGTH", "The depth that is sharp", [](R r, V v) { set(r, &Camera::focus, v.number(0)); }},
    {"shutter", "SECONDS", "How long it stays open, for motion blur",
     [](R r, V v) { set(r, &Camera::shutter, v.number(0)); }},
};

constexpr Option kLookOptions[] = {
    {"renderer", kRenderers, "Default: raster, or vector for SVG",
     [](R r, V v) { r.renderer = RendererKind(v.choice(kRenderers)); }, 'r'},
    {"driver", kDrivers, "Whose OpenGL raster uses; the system's may be a GPU",
     [](R r, V v) { r.driver = Driver(v.choice(kDrivers)); }},
    {"shading", kShadings, "Replaces every material's",
     [](R r, V v) { set(r, &RenderSettings::shading, Shading(v.choice(kShadings))); }},
    {"style", kStyles, "", [](R r, V v) { set(r, &RenderSettings::style, DrawStyle(v.choice(kStyles))); }},
    {"edges", nullptr, "Short for --style edges", [](R r, V) { set(r, &RenderSettings::style, DrawStyle::edges); }},
    {"edge-angle", "DEGREES", "Draw edges that bend this much or more; 0 draws all",
     [](R r, V v) { set(r, &RenderSettings::edge_angle, v.angle(0, 180)); }},
    {"line-color", "COLOR", "Of edges", [](R r, V v) { set(r, &RenderSettings::line_color, v.color()); }},
    {"line-width", "PIXELS", "Of edges", [](R r, V v) { set(r, &RenderSettings::line_width, v.positive_number()); }},
    {"dash-hidden", nullptr, "In SVG, draw hidden lines too, as dashes",
     [](R r, V) { set(r, &RenderSettings::dash_hidden, true); }},
    {"lighting", kLightings, "auto is the studio's lights, if the scene has none",
     [](R r, V v) { set(r, &RenderSettings::lighting, Lighting(v.choice(kLightings))); }},
    {"no-shadows", nullptr, "", [](R r, V) { set(r, &RenderSettings::shadows, false); }},
    {"environment", "FILE", "Light the scene with a picture, such as an HDR panorama. Give six for a cube",
     [](R r, V v) { r.environment.files.push_back(v.text()); }, 'e'},
    {"environment-mapping", kMappings, "",
     [](R r, V v) { r.environment.mapping = EnvironmentMapping(v.choice(kMappings)); }},
    {"environment-intensity", "FACTOR", "", [](R r, V v) { r.environment.intensity = v.number(0, 1e9); }},
    {"environment-rotation", "DEGREES", "", [](R r, V v) { r.environment.rotation = v.angle(); }},
    {"environment-blur", "0..1", "Of the environment as a background", set_blur},
};

constexpr Option kQualityOptions[] = {
    {"samples", "COUNT", "The most for each pixel. Default: the renderer's choice",
     [](R r, V v) { set(r, &RenderSettings::samples, v.whole_number(1, 1 << 20)); }},
    {"filter", kFilters, "How samples become a pixel",
     [](R r, V v) { set(r, &RenderSettings::filter, PixelFilter(v.choice(kFilters))); }},
    {"seed", "NUMBER", "Of the samples' random numbers",
     [](R r, V v) { set(r, &RenderSettings::seed, v.large_whole_number()); }},
    {"path-tracing", nullptr, "Indirect light and caustics; implies --renderer ray", set_path_tracing},
    {"max-depth", "COUNT", "Of reflection and refraction, for ray. Default: 8",
     [](R r, V v) { set(r, &RenderSettings::max_depth, v.whole_number(0, 256)); }},
    {"adaptive-threshold", "ERROR", "Where ray stops sampling a pixel; 0 takes every sample. Default: 0.01",
     [](R r, V v) { set(r, &RenderSettings::adaptive_threshold, v.number(0, 1)); }},
    {"tolerance", "PIXELS", "How far a mesh may stray from its shape. Default: 0.2",
     [](R r, V v) { set(r, &RenderSettings::tolerance, v.positive_number()); }},
    {"no-lod", nullptr, "Never simplify a mesh", [](R r, V) { set(r, &RenderSettings::level_of_detail, false); }},
};

constexpr Option kToneOptions[] = {
    {"exposure", "STOPS", "Each doubles the light",
     [](R r, V v) { set(r, &OutputSettings::exposure, v.number(-detail::kMaxExposure, detail::kMaxExposure)); }},
    {"tone-map", kToneMaps, "Default: neutral, or soft for a model with Phong or unlit materials",
     [](R r, V v) { set(r, &OutputSettings::tone_map, ToneMap(v.choice(kToneMaps))); }},
    {"gamma", "NUMBER", "Or srgb, the default", set_gamma},
    {"colors", "COUNT", "Cut the picture to this many colours",
     [](R r, V v) { set_few_colors(r, {}, v.whole_number(1, 256), 0); }},
    {"levels", "COUNT", "Cut each channel to this many values",
     [](R r, V v) { set_few_colors(r, {}, 0, v.whole_number(2, 256)); }},
    {"palette", "COLOR,...", "Cut the picture to these colours", set_palette},
    {"dither", kDithers, "For those three and GIF. Alone, it hides the bands in gradients",
     [](R r, V v) { set(r, &OutputSettings::dither, DitherStyle{.method = DitherMethod(v.choice(kDithers))}); }},
};

constexpr Option kOtherOptions[] = {
    {"threads", "COUNT", "Default: the cores that this process may use",
     [](R, V v) { setenv("RASTRUM_THREADS", std::to_string(v.whole_number(1, kMaxThreads)).c_str(), 1); }, 'j'},
    {"allow", "FOLDER", "Let models use textures and other files there, besides those in their own folders",
     [](R, V v) {
         const char* const before = std::getenv("RASTRUM_ALLOW");
         setenv("RASTRUM_ALLOW", (std::string(before ? before : "") + ":" + v.text()).c_str(), 1);
     }},
    {"quiet", nullptr, "Print only errors", [](R r, V) { r.quiet = true; }, 'q'},
    {"help", nullptr, "", [](R r, V) { r.help = true; }, 'h'},
};

constexpr OptionGroup kOptionGroups[] = {
    {"Output", kOutputOptions},   {"Frames", kFrameOptions}, {"Camera", kCameraOptions}, {"Look", kLookOptions},
    {"Quality", kQualityOptions}, {"Tone", kToneOptions},    {"Other", kOtherOptions},
};

}  // namespace

std::span<const OptionGroup> option_groups() { return kOptionGroups; }

}  // namespace rastrum::cli
