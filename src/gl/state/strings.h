// What a context says of itself.
#pragma once

#include "gl/api.h"

namespace rastrum::gl {

class Answer;
struct Profile;

// Whether a glGet name belongs here: the version, the profile and the flags.
bool answer_profile_state(const Profile& profile, GLenum name, Answer& answer);

}  // namespace rastrum::gl
