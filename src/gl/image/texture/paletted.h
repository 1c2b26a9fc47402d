// OES_compressed_paletted_texture, which OpenGL ES 1.1 requires. Images are expanded as they arrive.
#pragma once

#include <array>

#include "gl/api.h"
#include "gl/error.h"

namespace rastrum::gl {

struct ImageRequest;

inline constexpr std::array<GLenum, 10> kPalettedFormats{
    GL_PALETTE4_RGB8_OES,    GL_PALETTE4_RGBA8_OES,  GL_PALETTE4_R5_G6_B5_OES, GL_PALETTE4_RGBA4_OES,
    GL_PALETTE4_RGB5_A1_OES, GL_PALETTE8_RGB8_OES,   GL_PALETTE8_RGBA8_OES,    GL_PALETTE8_R5_G6_B5_OES,
    GL_PALETTE8_RGBA4_OES,   GL_PALETTE8_RGB5_A1_OES};

// Whether the context offers a paletted format of that name.
bool is_paletted(const Context& context, GLenum format);

// As glCompressedTexImage2D. A level of -n means that `data` has the levels from 0 to n.
Error define_paletted_images(Context& context, const ImageRequest& request, GLsizei bytes, const void* data);

}  // namespace rastrum::gl
