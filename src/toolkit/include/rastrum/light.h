// Lights and fog. Light is measured so that a radiance of 1 is white, before exposure and tone mapping.
#pragma once

#include "rastrum/packed.h"

namespace rastrum {

enum class LightKind { directional, point, spot };

// A light is at its node's origin and shines along the node's -z. The node's scale does not change it.
struct Light {
    LightKind kind = LightKind::point;
    Float3 color{1};  // linear
    // The irradiance of a surface that faces the light, before attenuation: glTF's lux or candela. A white matt
    // surface under pi is white.
    double intensity = kPi;
    // At a distance d, a point or spot light is divided by x + y d + z d^2.
    Vec3 attenuation{0, 0, 1};
    double range = 0;  // where it has faded to nothing, as in glTF; 0 for no limit
    // From a spot's axis to where it starts to fade, and to where it ends.
    double inner_angle = 0, outer_angle = kPi / 4;
    // Softens shadows: the radius of a point or spot light, or the angle from a directional light's centre to its rim.
    double radius = 0;
    bool casts_shadows = true;
};

enum class FogKind { linear, exponential, exponential_squared };

// By the distance that light travels from a surface to the eye. Where there is no surface, the fog's colour shows.
struct Fog {
    FogKind kind = FogKind::exponential;
    Float3 color{0.5f};  // linear
    double start = 0;    // nothing nearer is fogged
    double end = 100;    // linear fog hides all from here on
    double density = 0.1;
};

}  // namespace rastrum
