// Transcendental functions made of +, -, *, / and sqrt alone. The C library's choose their code by CPU and may differ
// in the last bit; these give the same bits everywhere. Each is good to about 1e-14 for arguments of moderate size.
#pragma once

#include "rastrum/vector.h"

namespace rastrum::portable {

// The cosine and the sine. Multiples of kPi / 2 give exactly 0 and ±1.
Vec2 direction(double angle);

// The angle of a vector from +x, between -pi and pi.
double angle_of(Vec2 vector);

double exp(double x);

// For x > 0.
double log(double x);

// For base >= 0 and, where the base is 0, exponent > 0.
double pow(double base, double exponent);

}  // namespace rastrum::portable
