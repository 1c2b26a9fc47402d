#include "engine/record/stages.h"

namespace rastrum::engine {

VertexStage make_vertex_stage(VertexProgram& program, const stages::VertexKey& key,
                              const stages::VaryingLayout& wanted) {
    const uint32_t bytes = wanted.vertex_bytes();
    return {&program.position_kernel(key), bytes != 0 ? &program.varyings_kernel({key, wanted}) : nullptr, bytes,
            program.usage().outputs};
}

VertexStage make_replay_stage(GeometryProgram& program, const stages::VaryingLayout& wanted) {
    const uint32_t bytes = wanted.vertex_bytes();
    return {&program.position_kernel(wanted), bytes != 0 ? &program.varyings_kernel(wanted) : nullptr, bytes,
            program.usage().outputs};
}

GeometryStage make_geometry_stage(VertexProgram& vertex, const stages::VertexKey& key, GeometryProgram& program,
                                  const stages::SamplerKeys& samplers, const stages::VaryingLayout& wanted) {
    const stages::VaryingLayout &inputs = program.usage().inputs,
                                emitted = emitted_layout(wanted, program.usage().outputs);
    const uint32_t input_bytes = inputs.vertex_bytes();
    return {input_bytes != 0 ? &vertex.varyings_kernel({key, inputs}) : nullptr,
            &program.kernel({samplers, emitted}),
            input_bytes,
            program.shader().output_corners,
            uint32_t(program.shader().max_vertices),
            emitted};
}

}  // namespace rastrum::engine
