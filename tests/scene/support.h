#pragma once

#include <gtest/gtest.h>

#include "rastrum/load.h"
#include "rastrum/shading.h"

namespace rastrum::test {

inline Scene scene_of(const std::string& text) { return parse_scene(text, "test.yaml"); }
inline Frame frame_of(const std::string& text, double time = 0) { return Shot(scene_of(text)).frame(time); }

inline Vec3 world_point(const Frame& frame, const Instance& instance, Vec3 point = Vec3(0)) {
    return Vec3(instance.transform * Vec4(point, 1)) / frame.scale + frame.origin;
}

inline testing::AssertionResult is_near(Vec3 got, Vec3 wanted, double tolerance = 1e-6) {
    if (glm::distance(got, wanted) <= tolerance) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "got " << got.x << ", " << got.y << ", " << got.z;
}

// Positive if the triangles face outwards.
inline double enclosed_volume(const PackedMesh& mesh) {
    double sum = 0;
    for (size_t i = 0; i < mesh.indices.size(); i += 3) {
        const auto corner = [&](size_t k) { return Vec3(mesh.positions[mesh.indices[i + k]]); };
        sum += glm::dot(corner(0), glm::cross(corner(1), corner(2))) / 6;
    }
    return sum;
}

}  // namespace rastrum::test
