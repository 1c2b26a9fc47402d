#pragma once

#include <array>
#include <cmath>

#include "rastrum/geometry.h"
#include "toolkit/scene/lanes.h"

namespace rastrum::detail {

// The directions and angles of four triangles, one in each lane of vectors that every processor has.
class FourFaces {
public:
    // The place of each one's first corner in the mesh's indices.
    using Corners = std::array<size_t, 4>;

    struct Vectors {
        Lanes x, y, z;

        Float3 operator[](size_t lane) const { return {x[lane], y[lane], z[lane]}; }
        Vectors operator-(const Vectors& v) const { return {x - v.x, y - v.y, z - v.z}; }
        Vectors operator*(Lanes factor) const { return {x * factor, y * factor, z * factor}; }
        Lanes dot(const Vectors& v) const { return x * v.x + y * v.y + z * v.z; }
        Vectors cross(const Vectors& v) const { return {y * v.z - z * v.y, z * v.x - x * v.z, x * v.y - y * v.x}; }
    };

    // The values that four indices name, each `offset` past its place.
    [[gnu::always_inline]] static Vectors gather(const Float3* values, const uint32_t* indices, const Corners& places,
                                                 size_t offset) {
        const Float3 &a = values[indices[places[0] + offset]], &b = values[indices[places[1] + offset]],
                     &c = values[indices[places[2] + offset]], &d = values[indices[places[3] + offset]];
        return {Lanes{a.x, b.x, c.x, d.x}, Lanes{a.y, b.y, c.y, d.y}, Lanes{a.z, b.z, c.z, d.z}};
    }

    FourFaces() = default;
    [[gnu::always_inline]] FourFaces(const PackedMesh& mesh, const Corners& firsts) {
        const Float3* const positions = mesh.positions.data();
        const uint32_t* const indices = mesh.indices.data();
        const Vectors a = gather(positions, indices, firsts, 0), b = gather(positions, indices, firsts, 1),
                      c = gather(positions, indices, firsts, 2);
        edges_ = {b - a, c - b, a - c};
        across_ = edges_[0].cross(edges_[1]);
        // The square of an area may be beyond a float's range, so it is scaled first.
        const Lanes scale = magnitude(across_.x) + magnitude(across_.y) + magnitude(across_.z) + kLeast;
        const Vectors scaled = across_ * (1 / scale);
        const Lanes square = scaled.dot(scaled);
        size_ = scale * Lanes{std::sqrt(square[0]), std::sqrt(square[1]), std::sqrt(square[2]), std::sqrt(square[3])};
    }

    // 0 where there is no area.
    Vectors normals() const { return across_ * (1 / (size_ + kLeast)); }

    // All bits are set in the lanes that lean further from these unit vectors than the angle of `cosine`.
    [[gnu::always_inline]] auto lean_from(const Vectors& directions, float cosine) const {
        return across_.dot(directions) < cosine * size_;
    }

    // The normal times the area and a corner's angle: 1 - cos / (sin + |cos|) is within 0.05 of it in right angles.
    [[gnu::always_inline]] Vectors shares(size_t corner) const {
        const Lanes against = edges_[corner].dot(edges_[(corner + 2) % 3]);
        return across_ * (1 + against / (size_ + magnitude(against) + kLeast));
    }

private:
    static constexpr float kLeast = std::numeric_limits<float>::min();

    static Lanes magnitude(Lanes value) { return value > -value ? value : -value; }

    std::array<Vectors, 3> edges_{};
    Vectors across_{};
    Lanes size_{};
};

}  // namespace rastrum::detail
