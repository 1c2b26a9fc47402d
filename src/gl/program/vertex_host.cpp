// Vertex and geometry shaders. GL 3.3 §2.11.7, §2.12 and §2.19

#include "gl/program/host.h"

namespace rastrum::gl {
namespace {

using glsl::Port;
using glsl::Semantic;

int attribute_of(const Port& port) {
    return port.semantic == Semantic::attribute ? kGenericAttribute + port.index : port.index;
}

Variable plane_variable(const StageSource& source) {
    return source.clips_in_clip_space ? Variable::clip_space_plane : Variable::clip_plane;
}

uint32_t planes_to_apply(const StageSource& source, const VariantKey& key) {
    return has_port(source.outputs, Semantic::clip_distance) ? 0 : key.clip_planes;
}

// Takes what a shader writes, and gives the engine what the state makes of it.
class OutputHost : public StageHost {
public:
    template <class Invocation>
    OutputHost(const StageSource& source, const VariantKey& key, const UniformLayout& layout, Invocation& invocation)
        : StageHost(source, key, layout, invocation), outputs_(invocation) {}

    void write(const Port& port, ir::F32 value) override {
        for (const auto& [mirrored, place] : source().mirrors) {
            if (mirrored == port) outputs_.varyings[place.slot][place.component] = value;
        }
        switch (port.semantic) {
            case Semantic::position: outputs_.position[port.component] = value; return;
            case Semantic::varying: return write_varying(port, value);
            case Semantic::clip_vertex:
                clip_vertex_[port.component] = value;
                if (source().feeds_geometry) outputs_.clip_distances[port.component] = value;
                return;
            case Semantic::clip_distance:
                if (source().feeds_geometry || has_bit(key().clip_planes, port.index))
                    outputs_.clip_distances[port.index] = value;
                return;
            case Semantic::point_size:
                if (source().feeds_geometry || key().sizes_points) outputs_.point_size = value;
                return;
            default: return;
        }
    }

    void start_vertex() {
        outputs_.position = clip_vertex_ = {0.0F, 0.0F, 0.0F, 0.0F};
        // Fixed function divides by q, which shaders often leave unwritten.
        for (int slot = kTexCoordSlot0; slot < kFixedSlotCount; ++slot) outputs_.varyings[slot][3] = 1.0F;
    }

    void finish_vertex() {
        const ir::Vec4& vertex = has_port(source().outputs, Semantic::clip_vertex) ? clip_vertex_ : outputs_.position;
        for_each_bit(planes_to_apply(source(), key()), [&](int i) {
            outputs_.clip_distances[i] = ir::dot(state().vector(plane_variable(source()), i), vertex);
        });
    }

private:
    void write_varying(const Port& port, ir::F32 value) {
        const bool clamps = key().clamps_colors && is_fixed_varying(source(), port, kColorSlot, kFogSlot);
        outputs_.varyings[port.index][port.component] = clamps ? ir::saturate(value) : value;
    }

    stages::VertexOutputs& outputs_;
    ir::Vec4 clip_vertex_;
};

class VertexHost final : public OutputHost {
public:
    VertexHost(const StageSource& source, const VariantKey& key, const UniformLayout& layout,
               stages::VertexInvocation& vertex)
        : OutputHost(source, key, layout, vertex), vertex_(vertex) {}

    void run() {
        start_vertex();
        source().lower(*this);
        finish_vertex();
        if (key().edge_flags) vertex_.edge_flag = vertex_.attribute(kEdgeFlag)[0] != 0.0F;
    }

    ir::F32 read(const Port& port) override {
        if (port.semantic == Semantic::vertex_id) return ir::as<ir::F32>(vertex_.vertex_id());
        if (port.semantic == Semantic::instance_id) return ir::as<ir::F32>(vertex_.instance_id());
        return vertex_.attribute(attribute_of(port))[port.component];
    }

private:
    stages::VertexInvocation& vertex_;
};

class GeometryHost final : public OutputHost {
public:
    GeometryHost(const StageSource& source, const VariantKey& key, const UniformLayout& layout,
                 stages::GeometryInvocation& geometry)
        : OutputHost(source, key, layout, geometry), geometry_(geometry) {}

    void run() {
        start_vertex();
        source().lower(*this);
    }

    ir::F32 read(const Port& port) override {
        if (port.semantic == Semantic::primitive_id) return ir::as<ir::F32>(geometry_.input_primitive_id());
        const engine::CapturedWord place = output_place(port);
        return geometry_.input(port.vertex, place.slot, place.component);
    }

    void write(const Port& port, ir::F32 value) override {
        if (port.semantic == Semantic::layer) geometry_.layer = ir::as<ir::U32>(value);
        if (port.semantic == Semantic::primitive_id) geometry_.primitive_id = ir::as<ir::U32>(value);
        OutputHost::write(port, value);
    }

    void emit_vertex() override {
        finish_vertex();
        geometry_.emit_vertex();
        start_vertex();
    }

    void end_primitive() override { geometry_.end_primitive(); }

private:
    stages::GeometryInvocation& geometry_;
};

int vertices_of(glsl::Primitive primitive) {
    switch (primitive) {
        case glsl::Primitive::points: return 1;
        case glsl::Primitive::lines:
        case glsl::Primitive::line_strip: return 2;
        case glsl::Primitive::lines_adjacency: return 4;
        case glsl::Primitive::triangles_adjacency: return 6;
        default: return 3;
    }
}

AttributeMask attributes_read(const StageSource& source, const VariantKey& key) {
    AttributeMask attributes = key.edge_flags ? bit(kEdgeFlag) : 0;
    for (const Port& port : source.inputs) {
        if (port.semantic == Semantic::attribute || port.semantic == Semantic::conventional_attribute) {
            attributes |= bit(attribute_of(port));
        }
    }
    return attributes;
}

}  // namespace

StageProgram make_vertex_variant(const std::shared_ptr<const StageSource>& source, const VariantKey& key) {
    StageProgram program;
    for_each_bit(planes_to_apply(*source, key), [&](int i) { program.uniforms.offset_of(plane_variable(*source), i); });
    if (source->stage == glsl::Stage::vertex) {
        program.attributes = attributes_read(*source, key);
        program.vertex =
            engine::make_vertex_program([source, key, layout = program.uniforms](stages::VertexInvocation& vertex) {
                VertexHost(*source, key, layout, vertex).run();
            });
        return program;
    }
    const auto emit = [source, key, layout = program.uniforms](stages::GeometryInvocation& geometry) {
        GeometryHost(*source, key, layout, geometry).run();
    };
    const glsl::GeometryLayout& shape = source->geometry;
    program.geometry =
        engine::make_geometry_program({emit, vertices_of(shape.input), vertices_of(shape.output), shape.max_vertices});
    return program;
}

}  // namespace rastrum::gl
