#include "gl/program/assembly/assembly_state.h"

#include <algorithm>
#include <mutex>
#include <utility>

#include "gl/context.h"
#include "gl/program/executable.h"

namespace rastrum::gl {
namespace {

static_assert(kAssemblyLimits.program_matrices == kMaxProgramMatrices);

StageSource describe_assembly(glsl::Stage stage, const std::shared_ptr<const glsl::AssemblyProgram>& program) {
    return {.stage = stage,
            .lower = [program](glsl::Host& host) { glsl::lower(*program, host); },
            .inputs = program->inputs,
            .outputs = program->outputs,
            .value_words = uint32_t(program->uniform_storage.size()),
            .clips_in_clip_space = true,
            .frag_coord = program->frag_coord};
}

std::vector<uint32_t> with_spare_word(std::vector<uint32_t> words) {
    words.push_back(0);
    return words;
}

const AssemblyTarget& target_of_stage(const Context& context, glsl::Stage stage) {
    return stage == glsl::Stage::vertex ? context.assembly->vertex : context.assembly->fragment;
}

bool runs_assembly(const Context& context, glsl::Stage stage) {
    const Executable* const executable = context.programs.executable.get();
    return context.enabled[stage == glsl::Stage::vertex ? Capability::vertex_program : Capability::fragment_program] &&
           !(executable && executable->stages[size_t(stage)]);
}

}  // namespace

bool ParameterBank::write(size_t first, std::span<const std::byte> vectors) {
    const std::lock_guard lock(mutex_);
    const size_t start = first * sizeof(Vec4);
    bytes_.resize(std::max(bytes_.size(), start + vectors.size()));
    const std::span place = std::span(bytes_).subspan(start);
    if (std::equal(vectors.begin(), vectors.end(), place.begin())) return false;
    std::copy(vectors.begin(), vectors.end(), place.begin());
    return true;
}

void ParameterBank::read(size_t first, std::span<std::byte> vectors) const {
    const std::lock_guard lock(mutex_);
    const std::span stored = std::span(bytes_).subspan(std::min(first * sizeof(Vec4), bytes_.size()));
    const auto rest = std::copy_n(stored.begin(), std::min(stored.size(), vectors.size()), vectors.begin());
    std::fill(rest, vectors.end(), std::byte{});
}

LoadedAssembly::LoadedAssembly(glsl::Stage which, std::string source,
                               const std::shared_ptr<const glsl::AssemblyProgram>& program)
    : text(std::move(source)),
      counts(program->counts),
      values(with_spare_word(program->uniform_storage)),
      stage(describe_assembly(which, program)) {
    stage.values = values;
    stage.state = program->state;
    for (int unit = 0; unit < std::ssize(program->textures); ++unit) {
        if (const auto& type = program->textures[unit]) stage.samplers.push_back({unit, *type, unit});
    }
}

std::shared_ptr<LoadedAssembly> AssemblyObject::loaded() const {
    const std::lock_guard lock(mutex_);
    return loaded_;
}

void AssemblyObject::load(std::shared_ptr<LoadedAssembly> program) {
    const std::lock_guard lock(mutex_);
    loaded_.swap(program);
}

AssemblyTarget* AssemblyState::find(GLenum target) {
    if (target == GL_VERTEX_PROGRAM_ARB) return &vertex;
    return target == GL_FRAGMENT_PROGRAM_ARB ? &fragment : nullptr;
}

void add_assembly_stages(const Context& context, ShaderStages& stages) {
    for (const glsl::Stage stage : {glsl::Stage::vertex, glsl::Stage::fragment}) {
        if (!runs_assembly(context, stage)) continue;
        const std::shared_ptr<LoadedAssembly> loaded = target_of_stage(context, stage).bound->loaded();
        if (loaded) stages[size_t(stage)] = {loaded, &loaded->stage};
    }
}

Error check_assembly_loaded(const Context& context, glsl::Stage stage) {
    return require(!runs_assembly(context, stage) || target_of_stage(context, stage).bound->loaded(),
                   GL_INVALID_OPERATION,
                   stage == glsl::Stage::vertex ? "VERTEX_PROGRAM_ARB is enabled, but no valid program is bound"
                                                : "FRAGMENT_PROGRAM_ARB is enabled, but no valid program is bound");
}

void write_program_parameters(const Context& context, glsl::Stage stage, const glsl::StateUniform& uniform,
                              std::span<std::byte> storage) {
    const AssemblyTarget& target = target_of_stage(context, stage);
    const ParameterBank& bank = uniform.state == glsl::State::program_local ? target.bound->locals : target.environment;
    bank.read(uniform.first, storage.subspan(uniform.offset, uniform.elements * sizeof(Vec4)));
}

}  // namespace rastrum::gl
