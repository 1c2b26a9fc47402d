// The statements of a Wavefront OBJ file, read in parallel. A first pass counts each piece's vertices, so that the
// second knows where to put them and what relative indices mean.
#pragma once

#include <optional>

#include "rastrum/geometry.h"
#include "toolkit/model/formats/polygons.h"
#include "toolkit/model/input/source.h"
#include "toolkit/support/array.h"

namespace rastrum::model {

// Indices from 1. 0 means none.
struct ObjCorner {
    uint32_t position = 0, uv = 0, normal = 0;
};

// Primitives in a row that have one topology, and what was set just before them.
struct ObjRun {
    std::optional<std::string> object, group, material;
    std::optional<bool> smooth;
    Topology topology = Topology::triangles;
    size_t first = 0, count = 0;  // among the piece's corners
};

// A statement that was not understood.
struct ObjDoubt {
    size_t offset = 0;  // in the piece
    std::string cause;
    uint32_t position = 0;  // the vertex that it was to define, if any
};

struct ObjPiece {
    Source text;
    std::vector<ObjCorner> corners;
    std::vector<Fan> fans;
    std::vector<ObjRun> runs;
    std::vector<std::string> libraries;
    std::vector<ObjDoubt> lost_positions;
    std::optional<ObjDoubt> unknown_statement;  // the first
};

struct ObjText {
    Array<Vec3> positions;  // NaN where they are lost
    Array<Float3> colors;   // as written; negative for a vertex with none, and empty if none has one
    Array<Float2> uvs;
    Array<Float3> normals;
    std::vector<ObjPiece> pieces;
};

ObjText read_obj_text(const Source& text);

}  // namespace rastrum::model
