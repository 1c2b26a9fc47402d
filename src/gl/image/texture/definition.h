// What the commands that define texture images, or parts of them, have in common.
#pragma once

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

// Texels of a specified image, counted from the corner of its border.
struct TextureRegion {
    TextureImage& image() const { return texture->specified_image(face, level); }

    TextureObject* texture = nullptr;
    int face = 0, level = 0;
    Box box;
};

bool is_proxy(const ImageRequest& request);

// Makes every check that the three commands share, and gives the format. One that is unknown has the error code given.
Error check_image(const ImageRequest& request, GLenum unknown_format_code, const InternalFormat*& format);

// Each takes a request that passed check_image.
void answer_proxy(Context& context, const ImageRequest& request, const InternalFormat& format);
TextureRegion specify_image(Context& context, const ImageRequest& request, const InternalFormat& format);

Error find_region(const Context& context, const RegionRequest& request, TextureRegion& region);

// After new texels: compresses them if the format asks for that, and then follows GL_GENERATE_MIPMAP.
void finish_texels(Context& context, const TextureRegion& region);
// After new blocks: decodes them, and then the same.
void finish_blocks(Context& context, const TextureRegion& region);

// The blocks of a compressed region.
BlockRows blocks_of(const TextureRegion& region);

// Makes the levels after the base of one face. It does nothing without a base image.
void generate_mipmaps(Context& context, TextureObject& texture, int face);

}  // namespace rastrum::gl
