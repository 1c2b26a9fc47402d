// Decodes the pictures that a model's materials use, and puts them in place of their stand-ins.
#include "rastrum/diagnostics.h"
#include "toolkit/model/helper.h"
#include "toolkit/model/model.h"
#include "toolkit/model/vertices.h"
#include "toolkit/support/file.h"

namespace rastrum::model {
namespace {

using Quantity = ChannelMap::Quantity;

std::vector<TextureMap*> maps_in_use(Model& model) {
    std::vector<TextureMap*> maps;
    for (Material& material : model.scene.materials)
        for (const auto member : kMaterialMaps) maps.push_back(&(material.*member));
    for (ChannelMap& channel : model.channel_maps) maps.push_back(&channel.map);
    std::erase_if(maps, [](const TextureMap* map) { return !*map; });
    return maps;
}

void replace_stand_ins(Model& model) {
    const std::vector<TextureMap*> maps = maps_in_use(model);
    std::map<TexturePtr, TexturePtr> decoded;
    for (const TextureMap* map : maps) decoded[map->texture] = nullptr;
    std::vector<std::string> faults(model.pictures.size());
    for_each_task(model.pictures.size(), [&](size_t i) {
        const Picture& picture = model.pictures[i];
        const auto entry = decoded.find(picture.stand_in);
        if (entry == decoded.end()) return;
        try {
            Texture texture = decode_texture(picture.file.empty() ? picture.bytes : Source::open(picture.file));
            texture.name = picture.stand_in->name;
            entry->second = std::make_shared<Texture>(std::move(texture));
        } catch (const FileError& error) {
            faults[i] = "the texture " + picture.stand_in->name + " is left out: " + error.cause();
        }
    });
    for (TextureMap* map : maps) map->texture = decoded[map->texture];
    for (const std::string& fault : faults)
        if (!fault.empty()) model.warnings.push_back(fault);
    for (const Picture& picture : model.pictures)
        if (!picture.file.empty()) model.scene.files.push_back(picture.file);
}

const Image* image_of(const TextureMap& map) { return map ? std::get_if<Image>(&map.texture->texels) : nullptr; }

// Files give normal maps as bump maps more often than not. Heights are grey, and normals average to pale blue.
bool holds_normals(const Image& image) {
    Vec3 sum(0);
    const size_t step = image.values().size() / 1024 | 1;
    for (size_t i = 0; i < image.values().size(); i += step) sum += Color::from_rgba8(image.values()[i]).rgb();
    return sum.b > 1.3 * std::max(sum.r, sum.g) && std::abs(sum.r - sum.g) < 0.15 * sum.b;
}

bool has_alpha(const Image& image) {
    return std::any_of(image.values().begin(), image.values().end(), [](Rgba8 texel) { return texel.a < 255; });
}

// `base`, or white, with one channel from `source`, at the larger of their sizes.
Image with_channel(const Image* base, const Image& source, Quantity quantity) {
    const auto from = quantity == Quantity::opacity && has_alpha(source) ? &Rgba8::a : &Rgba8::g;
    const auto to = quantity == Quantity::opacity ? &Rgba8::a : quantity == Quantity::roughness ? &Rgba8::g : &Rgba8::b;
    const Image& larger = base && base->values().size() > source.values().size() ? *base : source;
    Image result(larger.width(), larger.height(), {255, 255, 255, 255});
    const auto texel = [&](const Image& image, int x, int y) {
        return image(x * image.width() / result.width(), y * image.height() / result.height());
    };
    for (int y = 0; y < result.height(); ++y) {
        for (int x = 0; x < result.width(); ++x) {
            if (base) result(x, y) = texel(*base, x, y);
            result(x, y).*to = texel(source, x, y).*from;
        }
    }
    return result;
}

void merge_channel_maps(Model& model) {
    std::map<std::tuple<TexturePtr, TexturePtr, Quantity>, TexturePtr> merged;
    for (const ChannelMap& channel : model.channel_maps) {
        const Image* const source = image_of(channel.map);
        if (!source) continue;
        Material& material = model.scene.materials.at(channel.material);
        const bool is_opacity = channel.quantity == Quantity::opacity;
        TextureMap& target = is_opacity ? material.color_map : material.metallic_roughness_map;
        if (is_opacity) material.alpha_mode = AlphaMode::blend;
        if (is_opacity && target.texture == channel.map.texture) continue;
        if (!is_opacity) (channel.quantity == Quantity::roughness ? material.roughness : material.metallic) = 1;
        TexturePtr& texture = merged[{target.texture, channel.map.texture, channel.quantity}];
        if (!texture)
            texture = std::make_shared<Texture>(
                Texture{with_channel(image_of(target), *source, channel.quantity), channel.map.texture->name});
        if (!target) target = channel.map;
        target.texture = texture;
    }
}

}  // namespace

Texture decode_texture(const Source& bytes) {
    if (bytes.size() == 0) bytes.reject("it is empty");
    if (bytes.size() > detail::kMaxFileBytes) bytes.reject("it is larger than the limit of 1 GiB");
    try {
        const std::string start = bytes.slice(0, 4).text();
        if (start != "\x89PNG" && !start.starts_with("\xFF\xD8")) return decode_in_helper(bytes);
        const Array<uint8_t> encoded(bytes.size());
        bytes.read(0, encoded.values().data(), encoded.size());
        return {decode_image(encoded.values())};
    } catch (const Error& error) {
        bytes.reject(cause_of(error));
    } catch (const std::bad_alloc&) {
        bytes.reject("there is not enough memory for it");
    }
}

void decode_pictures(Model& model) {
    replace_stand_ins(model);
    merge_channel_maps(model);
    for (Material& material : model.scene.materials) {
        const Image* const bumps = image_of(material.bump_map);
        if (!bumps || !holds_normals(*bumps)) continue;
        if (!material.normal_map) material.normal_map = material.bump_map;
        material.bump_map = {};
    }
}

}  // namespace rastrum::model
