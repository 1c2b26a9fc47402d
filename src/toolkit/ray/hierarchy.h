// Embree's bounding volume hierarchies over single shapes, which any number of objects and frames share.
#pragma once

#include <algorithm>
#include <map>

#include "toolkit/ray/embree.h"
#include "toolkit/ray/lathe.h"
#include "toolkit/ray/object.h"
#include "toolkit/ray/patch.h"

namespace rastrum::ray {

// A mesh's positions in another space, and one more, since Embree reads a little beyond the last.
struct Vertices {
    std::vector<Float3> positions;

    template <class Move>
    Vertices(const PackedMesh& mesh, Move move) : positions(mesh.positions.size() + 1, Float3(0)) {
        std::ranges::transform(mesh.positions, positions.begin(), move);
    }
};

// The mesh's triangles, with vertices for each step of time. Both must outlive it.
EmbreeGeometry triangle_geometry(const Device& device, const PackedMesh& mesh, std::span<const Vertices> steps);

// Embree holds the shape scaled to about unit size, where single precision neither overflows nor underflows.
class Hierarchy {
public:
    Hierarchy(const Device& device, const Object& object);

    // A shape has one of these two.
    RTCScene scene() const { return scene_.get(); }
    const std::optional<Lathe>& lathe() const { return lathe_; }

    const Affine& shape_from_unit() const { return shape_from_unit_; }
    // A lathe's are its whole patches, which are never searched.
    const std::vector<Piece>& pieces() const { return pieces_; }

private:
    EmbreeGeometry triangles(const Device& device);
    EmbreeGeometry split_patches(const Device& device);

    GeometryPtr geometry_;
    std::vector<MeshPtr> poses_;
    std::vector<Vertices> unit_positions_;
    std::vector<Piece> pieces_;
    std::optional<Lathe> lathe_;
    Affine shape_from_unit_;
    EmbreeScene scene_;
};

class HierarchyCache {
public:
    // Gives each object that needs one its hierarchy, and forgets those that none needs.
    void supply(const Device& device, std::span<Object> objects);

private:
    // A hierarchy keeps the addresses in its key from being used again.
    std::map<std::vector<const void*>, std::shared_ptr<const Hierarchy>> kept_;
};

}  // namespace rastrum::ray
