// Clipping in homogeneous coordinates (Sutherland and Hodgman, "Reentrant Polygon Clipping", 1974).
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "engine/commands.h"

namespace rastrum::engine {

// A corner of what is left of a primitive, in window coordinates.
struct WindowVertex {
    double x, y, z, inverse_w;
    double weight1, weight2;  // How much it takes of the primitive's second and third vertices.
    bool starts_edge;         // The edge to the next corner is drawn when the polygon is not filled.
};

template <class Vertex>
struct SmallPolygon {
    // Each plane adds at most one corner to a convex polygon. The rest is for rounding, which can bend one.
    static constexpr size_t kCapacity = 32;

    void add(const Vertex& vertex) {
        if (count < kCapacity) vertices[count++] = vertex;
    }
    std::span<Vertex> span() { return {vertices.data(), count}; }

    std::array<Vertex, kCapacity> vertices;
    size_t count = 0;
};

using WindowPolygon = SmallPolygon<WindowVertex>;

struct ClipInput {
    uint32_t vertex;  // In Positions.
    double weight1, weight2;
    bool starts_edge;
};

class Clipper {
public:
    enum class Purpose {
        rasterize,  // Cut at the guard band, and keep the snapped coordinates of uncut corners.
        report,     // Cut at the viewport, and snap nothing.
    };

    Clipper(const Draw& draw, const stages::Positions& positions, Purpose purpose);

    Purpose purpose() const { return purpose_; }

    // Takes a point, a line or a triangle, and leaves no corners if none of it remains. Two primitives that share an
    // edge cut it at the very same points.
    void clip(std::span<const ClipInput> input, WindowPolygon& output) const;

private:
    // Position, then clip distances, then the two weights: everything that is linear in clip space.
    static constexpr int kDistances = 4, kWeights = kDistances + stages::kMaxClipDistances;
    struct ClipVertex {
        std::array<double, kWeights + 2> values;
        const ClipInput* source;  // Null for a new vertex.
        bool starts_edge;
    };
    using ClipPolygon = SmallPolygon<ClipVertex>;

    // Inside is where scale * values[index] + per_w * w >= 0.
    struct Plane {
        double distance(const ClipVertex& vertex) const {
            return scale * vertex.values[index] + per_w * vertex.values[3];
        }

        int index;
        double scale, per_w;
    };

    bool load(std::span<const ClipInput> input, ClipPolygon& polygon) const;
    static void cut(const Plane& plane, bool closed, ClipPolygon& polygon);
    WindowVertex snapped(const ClipInput& input, bool starts_edge) const;
    WindowVertex project(const ClipVertex& vertex) const;

    const stages::Positions& positions_;
    const stages::ViewArguments& view_;
    uint32_t distances_;
    Purpose purpose_;
    SmallPolygon<Plane> planes_;
};

}  // namespace rastrum::engine
