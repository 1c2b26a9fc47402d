#include "stages/sampler_cube.h"

#include <algorithm>

namespace rastrum::stages {
namespace {

using ir::as;
using ir::F32;
using ir::U32;

F32 largest_magnitude(const ir::Vec3& v) { return ir::max(ir::max(ir::abs(v[0]), ir::abs(v[1])), ir::abs(v[2])); }

// Directions are axes with a sign: 1, 2 and 3 for x, y and z, and their negatives.
struct FaceFrame {
    int normal;
    std::array<int, 2> along;  // Those in which s and t grow.
};

constexpr std::array<FaceFrame, kCubeFaces> kFaceFrames{
    {{1, {-3, -2}}, {-1, {3, -2}}, {2, {1, 3}}, {-2, {1, -3}}, {3, {1, -2}}, {-3, {-1, -2}}}};

// Crosses the side of `face` at the low or high end of `axis`.
Seam find_seam(const LevelLayout& level, uint32_t texel_bytes, const FaceFrame& face, int axis, bool is_high) {
    const int outward = is_high ? face.along[axis] : -face.along[axis], along_seam = face.along[1 - axis];
    const auto* neighbour = std::find_if(kFaceFrames.begin(), kFaceFrames.end(),
                                         [&](const FaceFrame& other) { return other.normal == outward; });
    Seam seam{level.offset + uint32_t(neighbour - kFaceFrames.begin()) * level.layer_step, 0};
    const std::array<uint32_t, 2> steps{texel_bytes, level.pitch};
    for (int i = 0; i < 2; ++i) {
        const int direction = neighbour->along[i];
        if (direction == face.normal || direction == -along_seam) seam.offset += (level.width - 1) * steps[i];
        if (direction == along_seam) seam.step = steps[i];
        if (direction == -along_seam) seam.step = -steps[i];
    }
    return seam;
}

}  // namespace

ir::Vec3 emit_point_on_face_of_quad(const ir::Vec3& direction) {
    // The face is the one that both ends of a diagonal point at best, so a quad may hang far over its side.
    ir::Vec3 least;
    for (int i = 0; i < 3; ++i) {
        const F32 magnitude = ir::abs(direction[i]);
        least[i] = ir::min(ir::broadcast_in_quad(magnitude, 0), ir::broadcast_in_quad(magnitude, 3));
    }
    const F32 largest = ir::max(ir::max(least[0], least[1]), least[2]);
    const F32 major =
        ir::select(least[2] == largest, direction[2], ir::select(least[1] == largest, direction[1], direction[0]));
    // The bound keeps a lane that points along the plane finite, and its own direction.
    const F32 scale = F32(0.5F) / ir::max(ir::abs(major), largest_magnitude(direction) * 0.25F);
    return {direction[0] * scale, direction[1] * scale, direction[2] * scale};
}

FacePoint emit_face_point(const ir::Vec3& direction) {
    const F32 largest = largest_magnitude(direction);
    const ir::Bool is_y = ir::abs(direction[1]) == largest, is_z = ir::abs(direction[2]) == largest;
    const auto by_axis = [&](auto x, auto y, auto z) { return ir::select(is_z, z, ir::select(is_y, y, x)); };
    const U32 major = as<U32>(by_axis(direction[0], direction[1], direction[2]));
    const auto outward = [&](F32 value) { return as<F32>(as<U32>(value) ^ (major & 0x80000000U)); };
    const auto [x, y, z] = direction;
    const F32 scale = F32(0.5F) / largest;
    return {by_axis(U32(0U), U32(2U), U32(4U)) + (major >> 31U),
            ir::fma(by_axis(-outward(z), x, outward(x)), scale, 0.5F),
            ir::fma(by_axis(-y, outward(z), -y), scale, 0.5F)};
}

CubeSeams find_cube_seams(const LevelLayout& level, uint32_t texel_bytes) {
    CubeSeams seams;
    for (int face = 0; face < kCubeFaces; ++face)
        for (int side = 0; side < 4; ++side)
            seams[face][side] = find_seam(level, texel_bytes, kFaceFrames[face], side / 2, side % 2 == 1);
    return seams;
}

}  // namespace rastrum::stages
