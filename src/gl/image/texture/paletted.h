// OES_compressed_paletted_texture, which OpenGL ES 1.1 requires. Images are expanded as they arrive.
#pragma once

#include "gl/api.h"
#include "gl/error.h"

namespace rastrum::gl {

class Answer;
struct ImageRequest;

// Whether the context offers a paletted format of that name.
bool is_paletted(const Context& context, GLenum format);

// Whether a glGet name belongs here: the compressed formats of OpenGL ES 1.
bool answer_paletted_formats(const Context& context, GLenum name, Answer& answer);

// As glCompressedTexImage2D. A level of -n means that `data` has the levels from 0 to n.
Error define_paletted_images(Context& context, const ImageRequest& request, GLsizei bytes, const void* data);

}  // namespace rastrum::gl
