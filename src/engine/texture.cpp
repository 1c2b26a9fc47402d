#include "engine/texture.h"

#include <algorithm>
#include <cmath>

#include "engine/convert.h"
#include "stages/sampler_arguments.h"
#include "stages/sampler_cube.h"

namespace rastrum::engine {
namespace {

using stages::MipFilter;
using stages::TextureShape;
using stages::Wrap;
using Images = std::span<const std::shared_ptr<Image>>;

constexpr float kMostProbes = 16;

size_t images_per_level(TextureShape shape) { return shape == TextureShape::cube ? stages::kCubeFaces : 1; }

// The sampler addresses everything from one pointer, and steps evenly from face to face.
bool lie_together(Images images, size_t faces) {
    for (size_t i = 0; i < images.size(); ++i) {
        if (images[i]->memory() != images[0]->memory()) return false;
        const auto step_to = [&](size_t image) { return images[image]->offset() - images[image - 1]->offset(); };
        if (i % faces >= 2 && step_to(i) != step_to(i - 1)) return false;
    }
    return true;
}

void move_together(Images images) {
    const auto room = [](const Image& image) { return round_up(image.bytes(), Memory::kAlignment); };
    size_t size = 0;
    for (const std::shared_ptr<Image>& image : images) size += room(*image);
    const auto memory = std::make_shared<Memory>(size, Memory::Unfilled{});
    size_t offset = 0;
    for (const std::shared_ptr<Image>& image : images) {
        image->move_to(memory, offset);
        offset += room(*image);
    }
}

stages::LevelLayout describe_level(const stages::SamplerKey& key, Images faces) {
    const Image& image = *faces[0];
    const auto border = [&](int axis) { return int(key.mode.has_border && axis < dimensions(key.shape)); };
    const PixelRows rows = image.rows(border(2));
    const bool layers_are_rows = key.shape == TextureShape::line_array;
    return {.height = uint32_t(layers_are_rows ? image.layers() : image.height() - 2 * border(1)),
            .offset = uint32_t(rows.at(border(0), border(1)) - image.memory()->data()),
            .pitch = uint32_t(layers_are_rows ? image.layer_bytes() : rows.pitch),
            .width = uint32_t(image.width() - 2 * border(0)),
            .layer_step = uint32_t(faces.size() > 1 ? faces[1]->offset() - image.offset() : image.layer_bytes()),
            .depth = uint32_t(image.layers() - 2 * border(2))};
}

// Drops choices that change nothing, so that more textures share simpler code.
stages::SamplerKey simplest_key(TextureShape shape, const Format& format, int levels, const SamplerState& sampler) {
    stages::SamplerMode mode = sampler.mode;
    if (levels == 1 && mode.magnify == mode.minify && sampler.max_anisotropy <= 1) mode.mip = MipFilter::none;
    if (!mode.compares) mode.compare = stages::SamplerMode{}.compare;
    mode.seamless &= shape == TextureShape::cube;
    for (int axis = 0; axis < 3; ++axis)
        if (mode.seamless || axis >= dimensions(shape)) mode.wrap[axis] = Wrap::clamp_to_edge;
    return {format, shape, mode, sampler.max_anisotropy > 1 && mode.mip != MipFilter::none};
}

// Along these there is nothing to filter.
uint8_t flat_axes(const stages::SamplerKey& key, const stages::LevelLayout& base) {
    if (key.mode.seamless) return 0;
    const std::array sizes{base.width, base.height, base.depth};
    unsigned axes = 0;
    for (int axis = 0; axis < dimensions(key.shape); ++axis)
        if (sizes[axis] == 1 && !stages::reaches_border(key.mode.wrap[axis])) axes |= 1U << axis;
    return uint8_t(axes);
}

std::array<uintptr_t, 3> texels_beside(const stages::SamplerArguments& arguments) {
    const auto texels = reinterpret_cast<uintptr_t>(arguments.texels);
    const intptr_t row = int32_t(arguments.levels[0].pitch), slice = int32_t(arguments.levels[0].layer_step);
    return {texels + row, texels + slice, texels + row + slice};
}

bool shows_border_color(const stages::SamplerMode& mode) {
    return !mode.has_border && std::any_of(mode.wrap.begin(), mode.wrap.end(), stages::reaches_border);
}

// NaN gives `low`.
float within(float x, float low, float high) { return std::fmin(std::fmax(x, low), high); }

int32_t to_fixed_lod(float lod, float low = -stages::kLargestLod, float high = stages::kLargestLod) {
    return int32_t(std::lround(within(lod, low, high) * stages::kFixedOne));
}

void describe_sampler(const SamplerState& sampler, int levels, stages::SamplerArguments& arguments) {
    arguments.lod_bias = to_fixed_lod(sampler.lod_bias);
    arguments.min_lod = to_fixed_lod(sampler.min_lod);
    arguments.max_lod = to_fixed_lod(sampler.max_lod);
    arguments.min_level = to_fixed_lod(sampler.min_lod, 0, float(levels - 1));
    arguments.max_level = to_fixed_lod(sampler.max_lod, 0, float(levels - 1));
    arguments.last_level = levels - 1;
    arguments.max_anisotropy = std::ceil(within(sampler.max_anisotropy, 1, kMostProbes));
}

}  // namespace

Texture::Texture(TextureShape shape, std::vector<std::shared_ptr<Image>> images, const SamplerState& sampler)
    : arguments_(std::make_unique<stages::SamplerArguments>()), images_(std::move(images)) {
    if (images_.empty()) return;
    const size_t faces = images_per_level(shape);
    const int levels = std::min(int(images_.size() / faces), stages::kMaxLevels);
    key_ = simplest_key(shape, images_[0]->format(), levels, sampler);
    key_.samples = uint8_t(images_[0]->samples());
    if (!lie_together(images_, faces)) move_together(images_);
    memory_ = images_[0]->memory();

    arguments_->texels = memory_->data();
    for (int level = 0; level <= levels; ++level) {
        const stages::LevelLayout layout =
            describe_level(key_, Images(images_).subspan(std::min(level, levels - 1) * faces, faces));
        arguments_->levels[level] = layout;
        if (key_.mode.seamless) arguments_->seams[level] = stages::find_cube_seams(layout, key_.format.bytes);
    }
    key_.flat_axes = flat_axes(key_, arguments_->levels[0]);
    arguments_->texels_beside = texels_beside(*arguments_);
    if (shows_border_color(key_.mode)) arguments_->border_texel = pack_texel(key_.format, sampler.border_color);
    describe_sampler(sampler, levels, *arguments_);
}

Texture::Texture(std::shared_ptr<Memory> buffer, const Format& format, size_t texels, const SamplerState& sampler)
    : key_{format, TextureShape::buffer, {.swizzle = sampler.mode.swizzle}},
      arguments_(std::make_unique<stages::SamplerArguments>()),
      memory_(std::move(buffer)) {
    arguments_->texels = memory_->data();
    arguments_->levels[0] = {.height = 1, .width = uint32_t(texels), .depth = 1};
}

Texture::~Texture() = default;

}  // namespace rastrum::engine
