#include "toolkit/raster/resources.h"

#include "toolkit/raster/gl/context.h"
#include "toolkit/support/check.h"

namespace rastrum::raster {
namespace {

void check_side(int side, GLenum limit_name, const std::string& what) {
    const int limit = gl_integer(limit_name);
    if (side > limit) detail::fail({what, " has a side of ", side, "; the OpenGL driver takes up to ", limit});
}

Texels texels_of(const Texture& texture) {
    if (const auto* bytes = std::get_if<Image>(&texture.texels))
        return {GL_RGBA, GL_UNSIGNED_BYTE, bytes->values().data()};
    return {GL_RGBA, GL_FLOAT, std::get<FloatImage>(texture.texels).values().data()};
}

GLenum format_of(const Texture& texture, TexelUse use) {
    if (std::holds_alternative<FloatImage>(texture.texels)) return GL_RGBA32F;
    return use == TexelUse::color ? GL_SRGB8_ALPHA8 : GL_RGBA8;
}

void fill_image(GLenum target, int level, GLenum format, glm::ivec2 size, Texels texels) {
    gl->TexImage2D(target, level, GLint(format), size.x, size.y, 0, texels.format, texels.type, texels.data);
}

GLint wrap_mode(Wrap wrap) {
    return wrap == Wrap::repeat ? GL_REPEAT : wrap == Wrap::clamp ? GL_CLAMP_TO_EDGE : GL_MIRRORED_REPEAT;
}

}  // namespace

MeshBuffers& Resources::mesh(const MeshPtr& mesh) {
    return meshes_.get(mesh, [&] { return MeshBuffers(*mesh, draws_in_place_); });
}

const GlTexture& Resources::texture(const TexturePtr& texture, TexelUse use) {
    return (use == TexelUse::color ? colors_ : data_).get(texture, [&] {
        const glm::ivec2 size(texture->width(), texture->height());
        check_side(std::max(size.x, size.y), GL_MAX_TEXTURE_SIZE, "the texture '" + texture->name + "'");
        GlTexture made = GlTexture::flat(format_of(*texture, use), size, texels_of(*texture));
        made.make_mipmaps();
        return made;
    });
}

const GlSampler& Resources::sampler(const Sampler& sampler) {
    const auto [entry, is_new] =
        samplers_.try_emplace({sampler.wrap_u, sampler.wrap_v, sampler.smooth, sampler.mipmaps});
    if (!is_new) return entry->second;
    const GLuint name = entry->second.name();
    const GLint magnification = sampler.smooth ? GL_LINEAR : GL_NEAREST;
    gl->SamplerParameteri(name, GL_TEXTURE_WRAP_S, wrap_mode(sampler.wrap_u));
    gl->SamplerParameteri(name, GL_TEXTURE_WRAP_T, wrap_mode(sampler.wrap_v));
    gl->SamplerParameteri(name, GL_TEXTURE_MAG_FILTER, magnification);
    gl->SamplerParameteri(name, GL_TEXTURE_MIN_FILTER, sampler.mipmaps ? GL_LINEAR_MIPMAP_LINEAR : magnification);
    if (sampler.smooth && sampler.mipmaps && has_gl_extension("GL_EXT_texture_filter_anisotropic"))
        gl->SamplerParameteri(name, GL_TEXTURE_MAX_ANISOTROPY, 8);
    return entry->second;
}

const GlTexture& Resources::blurred(const EnvironmentPtr& environment) {
    return blurred_.get(environment, [&] {
        GlTexture made = GlTexture::flat(GL_RGBA32F, {1, 1});
        int level = 0;
        for (const FloatImage& image : environment->levels())
            fill_image(GL_TEXTURE_2D, level++, GL_RGBA32F, {image.width(), image.height()},
                       {.data = image.values().data()});
        made.set(GL_TEXTURE_MAX_LEVEL, level - 1);
        made.set(GL_TEXTURE_WRAP_S, GL_REPEAT);
        made.filter(GL_LINEAR_MIPMAP_LINEAR);
        return made;
    });
}

const GlTexture& Resources::cube(const EnvironmentPtr& environment) {
    return cubes_.get(environment, [&] {
        const std::vector<TexturePtr>& faces = environment->source().textures;
        const int side = faces[0]->width();
        const GLenum format = format_of(*faces[0], TexelUse::color);
        check_side(side, GL_MAX_CUBE_MAP_TEXTURE_SIZE, "the environment's cube");
        GlTexture made = GlTexture::cube(format, side);
        for (int face = 0; face < 6; ++face) {
            const Texture& picture = *faces[face];
            if (picture.width() != side || picture.height() != side || format_of(picture, TexelUse::color) != format)
                detail::fail({"the faces of an environment's cube must be squares of one size and kind"});
            fill_image(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, 0, format, glm::ivec2(side), texels_of(picture));
        }
        made.make_mipmaps();
        return made;
    });
}

const VolumeTextures& Resources::volume(const GeometryPtr& geometry) {
    return volumes_.get(geometry, [&] {
        constexpr int kEntries = 2041;  // Each eight-bit value has an entry of its own.
        const auto& volume = std::get<Volume>(*geometry);
        check_side(std::max({volume.cells.x, volume.cells.y, volume.cells.z}), GL_MAX_3D_TEXTURE_SIZE, "a volume");
        std::vector<Float4> table(kEntries);
        for (int entry = 0; entry < kEntries; ++entry) table[entry] = volume.classify(float(entry) / (kEntries - 1));
        return VolumeTextures{GlTexture::layered(GL_TEXTURE_3D, GL_R32F, glm::ivec2(volume.cells), volume.cells.z,
                                                 {GL_RED, GL_FLOAT, volume.values.data()}),
                              GlTexture::flat(GL_RGBA32F, {kEntries, 1}, {.data = table.data()})};
    });
}

const GlTexture& Resources::shadow_maps(int side, int count) {
    if (!shadow_maps_ || shadow_maps_->size().x != side || shadow_map_count_ < count) {
        shadow_maps_ = GlTexture::layered(GL_TEXTURE_2D_ARRAY, GL_DEPTH_COMPONENT32F, glm::ivec2(side), count,
                                          {GL_DEPTH_COMPONENT});
        shadow_maps_->set(GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
        shadow_map_count_ = count;
    }
    return *shadow_maps_;
}

void Resources::sweep() {
    meshes_.sweep();
    volumes_.sweep();
    for (Cache<GlTexture>* textures : {&colors_, &data_, &blurred_, &cubes_}) textures->sweep();
}

}  // namespace rastrum::raster
