#pragma once

#include "gl/api.h"

namespace rastrum::gl {

class Answer;
class Context;

// The format and type that the read buffer suits best, as glGet gives them.
bool answer_read_format(Context& context, GLenum name, Answer& answer);

}  // namespace rastrum::gl
