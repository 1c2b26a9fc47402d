#include "gl/program/executable.h"

#include <algorithm>
#include <bit>

#include "gl/context.h"
#include "gl/program/assembly/assembly_state.h"
#include "gl/program/host.h"

namespace rastrum::gl {
namespace {

using glsl::Semantic;
using glsl::Stage;

constexpr std::array kStages{Stage::vertex, Stage::geometry, Stage::fragment};

GLenum primitive_mode(glsl::Primitive primitive) {
    switch (primitive) {
        case glsl::Primitive::points: return GL_POINTS;
        case glsl::Primitive::lines:
        case glsl::Primitive::line_strip: return GL_LINES;
        case glsl::Primitive::lines_adjacency: return GL_LINES_ADJACENCY;
        case glsl::Primitive::triangles_adjacency: return GL_TRIANGLES_ADJACENCY;
        default: return GL_TRIANGLES;
    }
}

Stage last_before_raster(const glsl::Program& program) {
    return program.stage(Stage::geometry) ? Stage::geometry : Stage::vertex;
}

uint32_t spare_slots(const glsl::Program& program) {
    uint32_t spare = ~0U << glsl::kFirstFreeSlot;
    if (const auto& stage = program.stage(last_before_raster(program))) spare &= ~stage->generic_slots;
    return spare;
}

// False if the spare varyings run out.
bool plan_capture(const glsl::Program& program, ProgramInterface& interface, std::vector<MirroredOutput>& mirrors) {
    uint32_t spare = spare_slots(program);
    for (const glsl::FeedbackVarying& varying : program.feedback) {
        interface.captured.resize(varying.buffer + 1);
        for (const glsl::Port& port : varying.ports) {
            engine::CapturedWord place = output_place(port);
            if (port.semantic != Semantic::varying && port.semantic != Semantic::position) {
                if (spare == 0) return false;
                place = {uint8_t(std::countr_zero(spare)), uint8_t(mirrors.size() % 4)};
                if (place.component == 3) spare &= spare - 1;
                mirrors.push_back({port, place});
            }
            interface.captured.back().push_back(place);
        }
    }
    return true;
}

uint32_t integer_colors(const glsl::Program& program) {
    uint32_t mask = 0;
    for (const glsl::ProgramVariable& output : program.outputs) {
        if (output.type.base != glsl::Base::float32) mask |= ((1U << output.type.array_size()) - 1) << output.location;
    }
    return mask;
}

StageSource describe_stage(const std::shared_ptr<const glsl::Program>& program, Stage stage) {
    const glsl::LinkedStage& linked = *program->stage(stage);
    StageSource source{.stage = stage,
                       .lower = [program, stage](glsl::Host& host) { glsl::lower(*program->stage(stage), host); },
                       .inputs = linked.inputs,
                       .outputs = linked.outputs,
                       .value_words = linked.storage_end,
                       .generic_slots = linked.generic_slots,
                       .feeds_geometry = stage < last_before_raster(*program),
                       .shadows_are_scalar = program->version >= 130,
                       .integer_colors = integer_colors(*program),
                       .geometry = program->geometry,
                       .frag_coord = program->frag_coord};
    for (int i = 0; i < std::ssize(program->blocks); ++i) {
        if (program->blocks[i].stages & glsl::mask_of(stage)) source.blocks.push_back(i);
    }
    return source;
}

bool may_read(const glsl::LinkedStage& stage, uint32_t offset) {
    const uint32_t word = offset / sizeof(uint32_t);
    return word >= stage.storage_begin && word < stage.storage_end;
}

void add_stage(Executable& executable, StageSource source) {
    const glsl::LinkedStage& linked = *executable.code->stage(source.stage);
    ShaderStage& stage = executable.stages[size_t(source.stage)].emplace(std::move(source));
    stage.values = std::span(executable.values).first(linked.storage_end + 1);
    for (const glsl::StateUniform& state : executable.code->state) {
        if (may_read(linked, state.offset)) stage.state.push_back(state);
    }
    for (const glsl::Sampler& sampler : linked.samplers)
        stage.samplers.push_back({int(stage.samplers.size()), sampler.type});
    for (const int block : stage.source().blocks) stage.blocks.push_back({0, executable.code->blocks[block].size});
}

UniformPlace find_place(const glsl::Program& program, const glsl::UniformLocation& location) {
    const glsl::Uniform& uniform = program.uniforms[location.uniform];
    const glsl::Type& type = uniform.type;
    const uint32_t word = (uniform.offset + location.element * uniform.array_stride) / sizeof(uint32_t);
    UniformPlace place{word, type.array_size() - location.element, type.base, type.rows, type.columns, type.is_array()};
    for (const Stage stage : kStages) {
        if (!program.stage(stage) || !may_read(*program.stage(stage), uniform.offset)) continue;
        place.readers = place.readers | (stage == Stage::fragment ? Dirty::fragment_uniforms : Dirty::vertex_uniforms);
    }
    if (type.base == glsl::Base::sampler) place.readers = Dirty::textures;
    return place;
}

}  // namespace

std::shared_ptr<Executable> Executable::create(std::shared_ptr<const glsl::Program> linked) {
    auto made = std::make_shared<Executable>();
    made->code = std::move(linked);
    const glsl::Program& program = *made->code;
    made->interface = {.has_geometry = program.stage(Stage::geometry).has_value(),
                       .geometry_input = primitive_mode(program.geometry.input),
                       .geometry_output = primitive_mode(program.geometry.output)};
    std::vector<MirroredOutput> mirrors;
    if (!plan_capture(program, made->interface, mirrors)) return nullptr;

    made->values = program.uniform_storage;
    made->values.push_back(0);  // Generated code may read one word more than it uses.
    made->block_bindings.resize(program.blocks.size());
    for (const glsl::UniformLocation& location : program.locations)
        made->places.push_back(find_place(program, location));
    for (const Stage stage : kStages) {
        if (!program.stage(stage)) continue;
        StageSource source = describe_stage(made->code, stage);
        if (stage == last_before_raster(program)) source.mirrors = mirrors;
        add_stage(*made, std::move(source));
    }
    made->update_samplers();
    return made;
}

std::shared_ptr<Executable> Executable::duplicate() const {
    auto made = std::make_shared<Executable>(*this);
    for (std::optional<ShaderStage>& stage : made->stages) {
        if (stage) stage->values = std::span(made->values).first(stage->values.size());
    }
    return made;
}

void Executable::update_samplers() {
    std::array<const glsl::SamplerType*, kMaxTextureImageUnits> types{};
    samplers_conflict = false;
    for (std::optional<ShaderStage>& stage : stages) {
        if (!stage) continue;
        for (SamplerUse& use : stage->samplers) {
            use.unit = int(values[code->stage(stage->source().stage)->samplers[use.index].offset / sizeof(uint32_t)]);
            const glsl::SamplerType* const other = std::exchange(types[use.unit], &use.type);
            samplers_conflict |= other && *other != use.type;
        }
    }
}

void Executable::update_blocks() {
    for (std::optional<ShaderStage>& stage : stages) {
        for (size_t slot = 0; stage && slot < stage->blocks.size(); ++slot) {
            stage->blocks[slot].binding = block_bindings[stage->source().blocks[slot]];
        }
    }
}

ShaderStages active_stages(const Context& context) {
    ShaderStages active;
    const std::shared_ptr<Executable>& executable = context.programs.executable;
    for (size_t i = 0; executable && i < active.size(); ++i) {
        if (std::optional<ShaderStage>& stage = executable->stages[i]) active[i] = {executable, &*stage};
    }
    add_assembly_stages(context, active);
    return active;
}

}  // namespace rastrum::gl
