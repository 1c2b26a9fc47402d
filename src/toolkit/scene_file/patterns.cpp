// Textures that are made and not read.
#include "base/settings.h"
#include "base/workers.h"
#include "toolkit/scene/panorama.h"
#include "toolkit/scene/space.h"
#include "toolkit/scene_file/colors.h"
#include "toolkit/scene_file/drawings.h"
#include "toolkit/scene_file/grammars.h"
#include "toolkit/scene_file/noise.h"
#include "toolkit/scene_file/textures.h"

namespace rastrum::scene_file {
namespace {

// `texel` is given the texture coordinates of each texel's centre.
template <class Texel>
auto paint_texels(glm::ivec2 size, double steps_each, Source& source, const Texel& texel) {
    using Pixel = decltype(texel(Vec2()));
    source.spend(double(size.x) * size.y * sizeof(Pixel), double(size.x) * size.y * steps_each);
    Grid<Pixel> grid(size.x, size.y);
    parallel_for(size.y, thread_count(), [&](size_t y, int /*thread*/) {
        for (int x = 0; x < size.x; ++x) grid(x, int(y)) = texel((Vec2(x, y) + 0.5) / Vec2(size));
    });
    return grid;
}

Texture checker_pattern(const Value& value, Source& source) {
    std::vector<Color> colors{{0.9, 0.9, 0.9}, {0.25, 0.25, 0.25}};
    glm::ivec2 size(256), squares(2);
    read_short(value, {{"colors", colors, list_of(in(source, read_color), 2, 2)},
                       {"squares", squares, picture_size},
                       {"size", size, picture_size}});
    const std::array pixels{colors[0].to_rgba8(), colors[1].to_rgba8()};
    return {paint_texels(size, 10, source,
                         [&](Vec2 uv) { return pixels[(int(uv.x * squares.x) + int(uv.y * squares.y)) % 2]; })};
}

Texture gradient_pattern(const Value& value, Source& source) {
    Ramp ramp;
    glm::ivec2 size(256);
    Vec2 from(0.5, 0), to(0.5, 1);
    bool radial = false;
    const auto read_radial = [&](const Value& flag) {
        radial = boolean(flag);
        if (radial) from = Vec2(0.5);
    };
    read_short(value, {{"colors", ramp, in(source, read_ramp)},
                       {"radial", read_radial},
                       {"from", from, vec2},
                       {"to", to, vec2},
                       {"size", size, picture_size}});
    const double length = glm::distance(from, to);
    if (!(length > 0)) value.fail({"a gradient's ends must differ"});
    return {paint_texels(size, 50, source, [&](Vec2 uv) {
        return ramp.at((radial ? glm::distance(uv, from) : glm::dot(uv - from, (to - from) / length)) / length)
            .to_rgba8();
    })};
}

Texture noise_pattern(const Value& value, Source& source) {
    Noise noise;
    std::optional<Ramp> ramp;
    glm::ivec2 size(256);
    read(value, noise.fields() + Fields{{"colors", ramp, in(source, read_ramp)}, {"size", size, picture_size}});
    if (ramp)
        return {paint_texels(size, noise.steps(), source,
                             [&](Vec2 uv) { return ramp->at(noise.at(Vec3(uv, 0))).to_rgba8(); })};
    return {paint_texels(size, noise.steps(), source,
                         [&](Vec2 uv) { return Float4(Float3(float(noise.at(Vec3(uv, 0)))), 1); })};
}

Texture mandelbrot_pattern(const Value& value, Source& source) {
    MandelbrotView view;
    glm::ivec2 size(512);
    std::vector<Color> colors{{0.02, 0.05, 0.3}, {0.2, 0.55, 0.85}, kWhite, {1, 0.65, 0.1}, {0.25, 0.03, 0.1}};
    Color inside = kBlack;
    double period = 6;
    const auto read_julia = [&](const Value& constant) {
        view.julia = vec2(constant);
        view.center = Vec2(0);
    };
    read(value, {{"size", size, picture_size},
                 {"julia", read_julia},
                 {"center", view.center, vec2},
                 {"span", view.span, positive},
                 {"iterations", view.max_iterations, whole(1, kMaxIterations)},
                 {"colors", colors, list_of(in(source, read_color), 1)},
                 {"period", period, positive},
                 {"inside", inside, in(source, read_color)}});
    view.width = size.x;
    view.height = size.y;
    source.spend(8.0 * size.x * size.y, double(size.x) * size.y * view.max_iterations);
    return {shade_escape_times(mandelbrot(view), colors, period, inside)};
}

Texture ifs_pattern(const Value& value, Source& source) {
    std::vector<IfsMap> maps;
    IfsView view;
    glm::ivec2 size(512);
    Color ink = kBlack;
    const auto read_window = [](const Value& window) {
        Box2 box;
        read(window, {required({"min", box.min, vec2}), required({"max", box.max, vec2})});
        return box;
    };
    read(value, {required({"maps", maps, read_ifs_maps}),
                 {"size", size, picture_size},
                 {"samples", view.samples, whole(1, 1 << 30)},
                 {"seed", view.seed, seed},
                 {"window", view.window, read_window},
                 {"color", ink, in(source, read_color)}});
    view.width = size.x;
    view.height = size.y;
    source.spend(8.0 * size.x * size.y, 10.0 * double(view.samples));
    return {shade_density(ifs_density(maps, view), ink)};
}

// An equirectangular picture in linear light.
Texture sky_pattern(const Value& value, Source& source) {
    Float3 zenith(0.1f, 0.25f, 0.65f), horizon(0.75f, 0.82f, 0.9f), ground(0.16f, 0.14f, 0.12f), glow(1, 0.85f, 0.6f);
    std::optional<Float3> sun;
    double radius = radians(3), strength = 30;
    int width = 512;
    const auto color = in(source, linear_rgb);
    read(value, {{"zenith", zenith, color},
                 {"horizon", horizon, color},
                 {"ground", ground, color},
                 {"sun", sun, direction},
                 {"sun_color", glow, color},
                 {"sun_radius", radius, angle_between(0.1, 60)},
                 {"sun_intensity", strength, between(0, 1e9)},
                 {"width", width, whole(8, 8192)}});
    source.spend(8.0 * width * width, 25.0 * width * width);
    const auto rim = float(1 - portable::direction(radius).x);
    return {detail::paint_panorama(width / 2 * 2, [&](Float3 d) {
        const float low = (1 - std::abs(d.y)) * (1 - std::abs(d.y)), haze = low * low;
        Float3 light =
            d.y >= 0 ? glm::mix(zenith, horizon, haze) : glm::mix(ground, horizon, haze * haze * haze * haze);
        if (!sun) return light;
        const float away = std::max(1 - glm::dot(d, *sun), 0.0f);
        return light +
               glow * (float(strength) * (1 - glm::smoothstep(0.7f * rim, 1.3f * rim, away)) + 0.6f / (1 + 60 * away));
    })};
}

// The normal map that bends light as a bump map would.
Texture normals_pattern(const Value& value, Source& source) {
    TexturePtr heights;
    double height = 0.01;
    read_short(value, {required({"of", heights, in(source, read_texture)}), {"height", height, between(-1e3, 1e3)}});
    const glm::ivec2 size(heights->width(), heights->height());
    return {paint_texels(size, 200, source, [&](Vec2 uv) {
        const auto at = [&](int x, int y) {
            return sample(*heights, {.smooth = false}, uv + Vec2(x, y) / Vec2(size), TexelUse::data).r;
        };
        const Vec3 normal(Vec2(at(-1, 0) - at(1, 0), at(0, 1) - at(0, -1)) * (height * size.x / 2), 1);
        return Color::from_rgb(detail::unit_or(normal, Vec3(0, 0, 1)) / 2.0 + 0.5).to_rgba8();
    })};
}

Texture canvas_pattern(const Value& value, Source& source) { return {read_canvas(value, source)}; }

}  // namespace

Fields pattern_fields(TexturePtr& texture, Source& source) {
    const auto field = [&](const char* key, Texture (*make)(const Value&, Source&)) {
        return Field(key, texture, [&source, make](const Value& value) {
            return std::make_shared<const Texture>(make(value, source));
        });
    };
    return {field("checker", checker_pattern),       field("gradient", gradient_pattern), field("noise", noise_pattern),
            field("mandelbrot", mandelbrot_pattern), field("ifs", ifs_pattern),           field("sky", sky_pattern),
            field("normals", normals_pattern),       field("canvas", canvas_pattern)};
}

}  // namespace rastrum::scene_file
