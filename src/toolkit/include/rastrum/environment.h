// Light from infinitely far away. An environment's own space has y up.
#pragma once

#include <array>

#include "rastrum/texture.h"

namespace rastrum {

enum class EnvironmentMapping {
    equirectangular,  // one picture, with -z at its centre, +x to the right of that and +y at the top
    cube,             // six: +x, -x, +y, -y, +z and -z, as OpenGL lays them out
    sphere,           // one, of a mirror ball seen from +z
    dual_paraboloid,  // two, of mirror paraboloids seen from +z and from -z, each with +y up
};

// The mapping that so many pictures are taken to have, where none is named.
constexpr EnvironmentMapping usual_mapping(size_t pictures) {
    if (pictures < 2) return EnvironmentMapping::equirectangular;
    return pictures == 2 ? EnvironmentMapping::dual_paraboloid : EnvironmentMapping::cube;
}

struct Environment {
    EnvironmentMapping mapping = EnvironmentMapping::equirectangular;
    std::vector<TexturePtr> textures;  // with none, the same light comes from all round
    Float3 color{1};                   // linear; multiplies the textures
    float intensity = 1;               // multiplies the colour
    double rotation = 0;               // about the up axis
};

// The textures' light, or ones, from a unit direction in the environment's own space, whatever the mapping.
Float3 look_up(const Environment& environment, Float3 direction);

Float2 equirectangular_uv(Float3 direction);
Float3 equirectangular_direction(Float2 uv);

// Soft boxes in a grey room, for a camera on +z.
Environment studio_environment();

// An environment's textures, blurred as surfaces see them, in its own space and without its colour and intensity.
class FilteredEnvironment {
public:
    static constexpr int kLevels = 5;

    explicit FilteredEnvironment(Environment environment);

    const Environment& source() const { return source_; }

    // Equirectangular, from 256 by 128 and halving, as mipmaps do. Level i is for roughness i / (kLevels - 1).
    const std::vector<FloatImage>& levels() const { return levels_; }
    // What a surface of this roughness reflects: a mix of two levels, with the source itself for level 0.
    Float3 glossy(Float3 direction, float roughness) const;

    // The factors of 1, x, y, z, xy, yz, zx, xx - yy and 3zz - 1 in `diffuse`, which is clamped at 0.
    const std::array<Float3, 9>& harmonics() const { return harmonics_; }
    // The light that a white matt surface with this normal gives back.
    Float3 diffuse(Float3 normal) const;

private:
    Environment source_;
    std::vector<FloatImage> levels_;
    std::array<Float3, 9> harmonics_{};
};

}  // namespace rastrum
