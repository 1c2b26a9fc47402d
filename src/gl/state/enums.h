// Small sets of enumerants that several commands take.
#pragma once

#include <cstdint>

#include "gl/error.h"

namespace rastrum::gl {

template <class... Choices>
constexpr bool is_one_of(GLenum value, Choices... choices) {
    return ((value == GLenum(choices)) || ...);
}

constexpr bool is_between(GLenum value, GLenum first, GLenum last) { return value >= first && value <= last; }

// Bit 0 is the front and bit 1 the back. It is 0 if `face` names neither.
constexpr uint32_t face_mask(GLenum face) {
    return uint32_t(is_one_of(face, GL_FRONT, GL_FRONT_AND_BACK)) |
           uint32_t(is_one_of(face, GL_BACK, GL_FRONT_AND_BACK)) << 1;
}

inline constexpr Error kBadFaceError{GL_INVALID_ENUM, "face must be FRONT, BACK or FRONT_AND_BACK"};
inline constexpr Error kBadValueError{GL_INVALID_ENUM, "the value is not one that this parameter can have"};
inline constexpr Error kBadDrawBufferIndexError{GL_INVALID_VALUE, "index is not less than MAX_DRAW_BUFFERS"};
inline constexpr Error kBadSampleMaskWordError{GL_INVALID_VALUE, "the sample mask has only one word"};
inline constexpr Error kBadTextureUnitError{GL_INVALID_ENUM, "there is no such texture unit"};

}  // namespace rastrum::gl
