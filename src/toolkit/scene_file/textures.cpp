#include "toolkit/scene_file/textures.h"

#include "rastrum/load.h"
#include "toolkit/color/output_settings.h"
#include "toolkit/scene_file/colors.h"

namespace rastrum::scene_file {
namespace {

TexturePtr picture_file(const Value& value, Source& source) {
    const std::string path = source.path(value);
    TexturePtr& texture = source.load().pictures[path];
    try {
        if (!texture) texture = load_texture(path);
    } catch (const Error& error) {
        value.fail({error.what()});
    }
    return texture;
}

TexturePtr recolored(const TexturePtr& texture, const ColorSpace& space, OutputSettings few, Source& source) {
    if (few.dither && !detail::reduces_colors(few)) few.palette = black_and_white();
    const bool is_cut = detail::reduces_colors(few);
    if (space.is_srgb() && !is_cut) return texture;
    const Image* const original = std::get_if<Image>(&texture->texels);
    if (!original) detail::fail({"only an eight-bit picture can be dithered or given a colour space"});
    source.spend(8.0 * double(original->values().size()), 500.0 * double(original->values().size()));
    Image image = *original;
    if (!space.is_srgb()) {
        for (Rgba8& pixel : image.values()) {
            const Color color = Color::from_rgba8(pixel);
            pixel = Color::from_rgb(space.to_srgb(std::array{color.r, color.g, color.b}), color.a).to_rgba8();
        }
    }
    return std::make_shared<const Texture>(
        Texture{is_cut ? detail::with_few_colors(image, few) : image, texture->name});
}

Fields sampling_fields(TextureMap& map) {
    const auto read_wrap = [&map](const Value& value) {
        const auto wrap = one_of<Wrap>("repeat clamp mirror");
        map.sampler.wrap_u = wrap(value.is_list() ? *list(value, 2, 2)[0] : value);
        map.sampler.wrap_v = wrap(value.is_list() ? *value.items[1] : value);
    };
    // The order is that of glTF's KHR_texture_transform.
    return {{"wrap", read_wrap},
            {"smooth", map.sampler.smooth, boolean},
            {"mipmaps", map.sampler.mipmaps, boolean},
            {"uv_set", map.uv_set, whole(0, 1)},
            {"scale", map.transform,
             [&map](const Value& value) { return Transform::scaling(factors2(value)) * map.transform; }},
            {"rotation", map.transform,
             [&map](const Value& value) { return Transform::rotation(-angle(value)) * map.transform; }},
            {"offset", map.transform,
             [&map](const Value& value) { return Transform::translation(vec2(value)) * map.transform; }}};
}

TextureMap make_texture_map(const Value& value, Source& source) {
    if (!value.is_mapping()) {
        const bool is_file =
            !source.find_named("textures", value) && text(value).find_first_of("./\\") != std::string::npos;
        return is_file ? TextureMap{picture_file(value, source)}
                       : read_texture_map(source.named("textures", "texture", value), source);
    }
    TextureMap map;
    ColorSpace space;
    OutputSettings few;
    const Fields origins =
        Fields{{"file", map.texture, in(source, picture_file)}, {"texture", map, in(source, read_texture_map)}} +
        pattern_fields(map.texture, source);
    read(value, origins + sampling_fields(map) + space.fields(source) + few_color_fields(few, source));
    check_alternatives(value, origins, true);
    map.texture = recolored(map.texture, space, std::move(few), source);
    return map;
}

}  // namespace

glm::ivec2 picture_size(const Value& value) {
    const std::vector<int> sides = value.is_scalar() ? std::vector(2, whole_in(value, 1, kMaxImageSide))
                                                     : list_of(whole(1, kMaxImageSide), 2, 2)(value);
    checked_pixel_count(sides[0], sides[1]);
    return {sides[0], sides[1]};
}

TextureMap read_texture_map(const Value& value, Source& source) {
    return *source.once<TextureMap>(value, "texture", [&](const Value& /*value*/) {
        return std::make_shared<const TextureMap>(make_texture_map(value, source));
    });
}

TexturePtr read_texture(const Value& value, Source& source) { return read_texture_map(value, source).texture; }

}  // namespace rastrum::scene_file
