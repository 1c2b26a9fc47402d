// The geometry of cube maps: OpenGL 4.6 §8.13.
#pragma once

#include "stages/sampler.h"
#include "stages/sampler_arguments.h"

namespace rastrum::stages {

// Where `direction` meets the plane of one face of the cube of side 1. The lanes of a quad take the same face.
ir::Vec3 emit_point_on_face_of_quad(const ir::Vec3& direction);

struct FacePoint {
    ir::U32 face;  // 0 to 5: +x, -x, +y, -y, +z, -z.
    ir::F32 s, t;
};

FacePoint emit_face_point(const ir::Vec3& direction);

CubeSeams find_cube_seams(const LevelLayout& level, uint32_t texel_bytes);

}  // namespace rastrum::stages
