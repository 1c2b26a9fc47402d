// What the commands that define texture images, or parts of them, have in common.
#pragma once

#include "gl/image/pixel/client_image.h"
#include "gl/image/texture/object.h"

namespace rastrum::gl {

// The arguments of glTexImage, glCopyTexImage and glCompressedTexImage.
struct ImageRequest {
    int dimensions;
    GLenum target;
    GLint level;
    GLenum internal_format;
    Extent size;
    GLint border;
};

// Those of their SubImage forms.
struct RegionRequest {
    int dimensions;
    GLenum target;
    GLint level;
    Box box;
};

// Texels of a specified image, counted from the corner of its border. z is the layer of any array.
struct TextureRegion {
    TextureImage& image() const { return texture->specified_image(face, level); }

    TextureObject* texture = nullptr;
    int face = 0, level = 0;
    Box box;
};

// Where the application has that layer of an image.
inline ClientImage layer_of(const ClientImage& pixels, TextureTarget target, int layer) {
    return traits(target).rows_are_layers() ? pixels.from(0, layer) : pixels.from(0, 0, layer);
}

bool is_proxy(const ImageRequest& request);

// Makes every check that the three commands share, and gives the format. One that is unknown has the error code given.
Error check_image(const Context& context, const ImageRequest& request, GLenum unknown_format_code,
                  const InternalFormat*& format);

Error check_mutable(const Context& context, const ImageRequest& request);

// Parts of that, for the commands that only allocate. `size` is as it is stored.
bool is_within_limits(TextureTarget target, const Extent& size, int level = 0);
bool fits_in_memory(TextureTarget target, const Storage& description);
Error check_format_suits_target(const InternalFormat& format, TextureTarget target);

inline constexpr Error kImmutableTexture{GL_INVALID_OPERATION, "the texture's storage is immutable"};
inline constexpr Error kOblongCubeFace{GL_INVALID_VALUE, "the faces of a cube map must be square"};
inline constexpr Error kEtc1FromPixels{GL_INVALID_VALUE, "ETC1 is a format only for glCompressedTexImage2D"};
inline constexpr Error kCannotEncode{GL_INVALID_OPERATION, "images of this format must arrive compressed"};

// Each takes a request that passed check_image.
void answer_proxy(Context& context, const ImageRequest& request, const InternalFormat& format);
TextureRegion specify_image(Context& context, const ImageRequest& request, const InternalFormat& format);

Error find_region(const Context& context, const RegionRequest& request, TextureRegion& region);

// Makes the texels of a compressed region what its blocks say, after making the blocks from them if asked.
void match_texels_to_blocks(Context& context, const TextureRegion& region, bool encode);
// After new texels: compresses them if the format asks for that, and then follows GL_GENERATE_MIPMAP.
void finish_texels(Context& context, const TextureRegion& region);
// After new blocks: decodes them, and then the same.
void finish_blocks(Context& context, const TextureRegion& region);

// The blocks of one layer of a compressed region, counting from its first.
BlockRows blocks_of(const TextureRegion& region, int layer);

// Makes the levels after the base of one face. It does nothing without a base image.
void generate_mipmaps(Context& context, TextureObject& texture, int face);

}  // namespace rastrum::gl
