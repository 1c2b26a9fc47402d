// Makes a display list. Runs of whole primitives become meshes, and everything else is kept as commands to run again.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "gl/list/mesh.h"
#include "gl/list/record.h"

namespace rastrum::gl {

struct DisplayList {
    std::vector<std::unique_ptr<RecordedCommand>> commands;
};

struct AttributeValue {
    int attribute;
    Vec4 value;
};

class ListCompiler {
public:
    bool is_inside_primitive() const { return open_mode_.has_value(); }
    std::optional<GLenum> open_mode() const { return open_mode_; }

    // A position makes a vertex.
    void add_attribute(int attribute, const Vec4& value) {
        if (!builds_mesh_) return add_call({attribute, value});
        vertex_[attribute] = value;
        has_bit(kPositionAttributes, attribute) ? add_vertex(value) : void(given_ |= bit(attribute));
    }
    // These two need a valid mode and no open primitive, and an open primitive.
    void begin(GLenum mode);
    void end();
    void add_command(std::unique_ptr<RecordedCommand> command);

    // Leaves it ready for another list.
    DisplayList finish();

private:
    void add_call(const AttributeValue& call);
    void add_vertex(const Vec4& position);
    void adopt_layout();
    void turn_open_primitive_into_calls();
    void keep_open_primitive_as_calls(bool ended);
    void close_mesh();
    void learn(const AttributeValue& given);

    DisplayList list_;
    MeshSource mesh_;

    // Values that the list has set since its last command, which might have changed any of them.
    CurrentValues values_{};
    AttributeMask known_ = 0;
    AttributeMask unrecorded_ = 0;  // Those of them that no command in the list sets yet.

    std::optional<GLenum> open_mode_;
    // An open primitive goes straight into the mesh, until it turns out that it must be kept as calls.
    bool builds_mesh_ = false;
    size_t open_start_ = 0;    // In the mesh's indices.
    AttributeMask given_ = 0;  // Since glBegin.
    CurrentValues vertex_{};
    std::vector<AttributeValue> open_calls_;
};

}  // namespace rastrum::gl
