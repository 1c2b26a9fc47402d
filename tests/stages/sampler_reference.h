// Texture sampling as OpenGL 4.6 §8.13 to §8.15 and §8.23 state it, in double precision.
#pragma once

#include <array>
#include <memory>
#include <vector>

#include "engine/texture.h"
#include "stages/format_reference.h"

namespace rastrum::test {

using Point = std::array<double, 3>;

struct ReferenceTexture {
    stages::TextureShape shape = stages::TextureShape::plane;
    std::vector<std::shared_ptr<engine::Image>> images;
    engine::SamplerState sampler;
    std::array<int, 3> offset{};

    // `lod` does not yet include the sampler's bias.
    Color sample(const Point& coordinates, double reference, double lod) const;

    // From the coordinates of a pixel and of its neighbours to the right and above, all on one face.
    double implicit_lod(const Point& here, const Point& right, const Point& above) const;
};

int cube_face_of(const Point& direction);

}  // namespace rastrum::test
