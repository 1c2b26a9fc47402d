// Readers lay each polygon down as a fan of triangles. Once its positions are known, a concave one is cut anew.
#pragma once

#include "rastrum/mesh.h"
#include "rastrum/packed.h"

namespace rastrum::model {

// The triangles of a polygon in space, wound as it is. None if its fan is right, or if its edges cross.
std::vector<Triangle> cut_concave_polygon(std::span<const Float3> polygon);

// Where a polygon of more than three corners lies among the corners of triangles.
struct Fan {
    size_t first = 0, sides = 0;
};

template <class Corner>
void add_fan(std::span<const Corner> polygon, std::vector<Corner>& corners, std::vector<Fan>& fans) {
    if (polygon.size() > 3) fans.push_back({corners.size(), polygon.size()});
    for (size_t i = 2; i < polygon.size(); ++i) {
        corners.push_back(polygon[0]);
        corners.push_back(polygon[i - 1]);
        corners.push_back(polygon[i]);
    }
}

// Each fan keeps its number of triangles: any that it does not need shrink to a point.
template <class Corner, class PositionOf>
void mend_fans(std::span<Corner> corners, std::span<const Fan> fans, const PositionOf& position_of) {
    std::vector<Corner> polygon;
    std::vector<Float3> positions;
    for (const Fan& fan : fans) {
        const std::span<Corner> own = corners.subspan(fan.first, 3 * (fan.sides - 2));
        polygon.assign({own[0], own[1]});
        for (size_t i = 2; i < own.size(); i += 3) polygon.push_back(own[i]);
        positions.clear();
        for (const Corner& corner : polygon) positions.push_back(position_of(corner));
        std::vector<Triangle> triangles = cut_concave_polygon(positions);
        if (triangles.empty() || triangles.size() > fan.sides - 2) continue;
        triangles.resize(fan.sides - 2);
        for (size_t i = 0; i < own.size(); ++i) own[i] = polygon[triangles[i / 3][i % 3]];
    }
}

}  // namespace rastrum::model
