// OpenGL ES converts little, and so lists which pixels each internal format takes: ES 3.0 tables 3.2 and 3.3.
#pragma once

#include "gl/api.h"
#include "gl/error.h"
#include "gl/profile.h"

namespace rastrum::gl {

bool is_es_internal_format(const Profile& profile, GLenum name);

// Whether the API has each of the two at all.
Error check_es_pixel_enums(const Profile& profile, GLenum format, GLenum type);

// The internal format that such pixels are kept in, which for an unsized one depends on the type. GL_NONE if the three
// do not go together.
GLenum es_effective_format(const Profile& profile, GLenum internal_format, GLenum format, GLenum type);

}  // namespace rastrum::gl
