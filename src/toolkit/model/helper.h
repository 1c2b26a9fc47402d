// Assimp, Draco and the rarer picture codecs run in helper programs. There they cannot crash, hang or bloat the caller,
// and those who do not need them do not wait for them to load.
#pragma once

#include "rastrum/diagnostics.h"
#include "toolkit/model/model.h"

namespace rastrum::model {

// A helper's standard input is the picture, if it has one. It writes its reply to this, and may print what it likes.
inline constexpr int kReplyDescriptor = 3;

Model read_in_helper(const Source& file);
Texture decode_in_helper(const Source& bytes);

// Without the file's name.
inline std::string cause_of(const Error& error) {
    const auto* const in_file = dynamic_cast<const FileError*>(&error);
    if (!in_file) return error.what();
    return in_file->key().empty() ? in_file->cause() : in_file->key() + ": " + in_file->cause();
}

}  // namespace rastrum::model
