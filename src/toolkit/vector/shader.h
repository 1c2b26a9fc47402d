#pragma once

#include "rastrum/shading.h"
#include "toolkit/vector/projector.h"
#include "toolkit/vector/tone.h"

namespace rastrum::drawing {

bool has_textures(const Material& material);

// Colours one triangle, line or point of an instance.
class Shader {
public:
    Shader(const Frame& frame, const Projector& projector, const Tone& tone, const Instance& instance,
           uint32_t element);

    // Of a triangle, where it is seen at this point of the picture.
    Vec4 at_pixel(Vec2 pixel) const;
    // Of a line, so far along it, or of a point.
    Vec4 along(double share) const;

    bool is_textured() const { return has_textures(material_); }
    Segment3 segment() const { return {corners_[0], corners_[1]}; }

private:
    struct Normals {
        Float3 surface, coat;
    };

    // Each of these is at the point with these weights for the three vertices.
    Float4 light(Vec3 weights) const;
    Float4 fogged(Float4 light, Vec3 weights) const;
    SurfaceSample surface(Vec3 weights) const;
    std::array<Float2, 2> uvs(Vec3 weights) const;
    std::optional<Normals> normals(Vec3 weights, Vec3 to_eye) const;
    Vec3 position(Vec3 weights) const { return Mat3(corners_[0], corners_[1], corners_[2]) * weights; }

    Vec3 weights_at(Vec2 pixel) const;

    const Frame& frame_;
    const Projector& projector_;
    const Tone& tone_;
    const Instance& instance_;
    const PackedMesh& mesh_;
    const FrameMaterial& material_;
    Triangle vertices_;  // a line's and a point's last is repeated
    Triangle3 corners_;
    Vec3 face_normal_;  // of any length
    Mat3 normal_transform_;
    std::optional<std::array<Float4, 3>> vertex_light_;  // for Gouraud shading
};

}  // namespace rastrum::drawing
