// How a helper program hands its result over: as plain bytes in shared memory, whose arrays are used where they lie.
// Both sides are built together, and one `transfer` function for each type serves them both.
#pragma once

#include "toolkit/model/model.h"

namespace rastrum::model {

// A reply is one of these, or a failure's cause.
void write_reply(int descriptor, Model& model);
void write_reply(int descriptor, Texture& texture);
void write_failure(int descriptor, std::string cause);

// These throw the failure's cause, or that the reply is damaged.
Model read_model_reply(const SharedArray<char>& reply);
Texture read_texture_reply(const SharedArray<char>& reply);

// Throws if it cannot.
void write_bytes(int descriptor, std::span<const char> bytes);

}  // namespace rastrum::model
