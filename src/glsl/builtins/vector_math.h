// The built-in functions that mix the components of their arguments.
#pragma once

#include "glsl/builtins/functions.h"

namespace rastrum::glsl::math {

// The sum of a[i] * b[i * stride], fused, from the last term. That folds a constant w of 1 away, and is how fixed
// function transforms a vertex, which ftransform() and a position-invariant program must match to the bit.
ir::F32 dot_product(Scalars a, Scalars b, size_t stride = 1);

void length(const BuiltinCall& call);
void distance(const BuiltinCall& call);
void dot(const BuiltinCall& call);
void cross(const BuiltinCall& call);
void normalize(const BuiltinCall& call);
void faceforward(const BuiltinCall& call);
void reflect(const BuiltinCall& call);
void refract(const BuiltinCall& call);

void outer_product(const BuiltinCall& call);
void transpose(const BuiltinCall& call);
void determinant(const BuiltinCall& call);
void inverse(const BuiltinCall& call);

void any(const BuiltinCall& call);
void all(const BuiltinCall& call);

void pack_unorm(const BuiltinCall& call);
void pack_snorm(const BuiltinCall& call);
void pack_half(const BuiltinCall& call);
void unpack_unorm(const BuiltinCall& call);
void unpack_snorm(const BuiltinCall& call);
void unpack_half(const BuiltinCall& call);

}  // namespace rastrum::glsl::math
