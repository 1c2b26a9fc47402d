#include <algorithm>

#include "glsl/link/linker.h"

namespace rastrum::glsl {
namespace {

std::vector<JoinedStage> sort_into_stages(std::span<const std::shared_ptr<const Shader>> shaders) {
    if (shaders.empty()) fail_link("the program has no shaders");
    if (std::ranges::count(shaders, nullptr) > 0) fail_link("a shader has not been compiled");
    const Language& first = shaders[0]->language;
    std::vector<JoinedStage> stages(kStageCount);
    for (const std::shared_ptr<const Shader>& shader : shaders) {
        const Language& language = shader->language;
        if (language.es != first.es || (first.es && language.version != first.version)) {
            fail_link(version_name(first.version, first.es), " cannot be linked with ",
                      version_name(language.version, language.es));
        }
        JoinedStage& stage = stages[static_cast<size_t>(language.stage)];
        stage.stage = language.stage;
        stage.es = language.es;
        stage.units.push_back({shader});
    }
    std::erase_if(stages, [](const JoinedStage& stage) { return stage.units.empty(); });
    if (stages[0].stage == Stage::geometry) fail_link("a geometry shader needs a vertex shader");
    if (first.es && stages.size() < 2) fail_link("a program in GLSL ES needs both a vertex and a fragment shader");
    return stages;
}

void link_between_stages(std::span<JoinedStage> stages, const LinkOptions& options, Program& program) {
    JoinedStage* last = nullptr;
    for (JoinedStage& stage : stages) {
        if (stage.stage != Stage::fragment) last = &stage;
    }
    if (!last && !options.feedback_varyings.empty()) fail_link("transform feedback needs a vertex shader");
    const std::vector<Capture> captures = last ? find_captures(*last, options) : std::vector<Capture>();
    std::vector<Global*> captured(captures.size());
    std::ranges::transform(captures, captured.begin(), &Capture::global);
    for (JoinedStage& stage : stages) connect_builtins(stage);
    for (size_t i = 0; i < stages.size() && stages[i].stage != Stage::fragment; ++i) {
        JoinedStage* next = i + 1 < stages.size() ? &stages[i + 1] : nullptr;
        if (next) match_interfaces(stages[i], *next);
        link_varyings(stages[i], next, std::span(captured).first(&stages[i] == last ? captured.size() : 0),
                      options.limits);
    }
    record_captures(captures, options, program);
}

void note_storage(const Global& global, LinkedStage& linked) {
    if (!global.live || global.offset < 0 || global.block >= 0) return;
    const auto begin = static_cast<uint32_t>(global.offset);
    linked.storage_begin = linked.storage_end == 0 ? begin : std::min(linked.storage_begin, begin);
    linked.storage_end = std::max(linked.storage_end, begin + global.type.components());
}

void note_generic_slots(const Global& global, Stage stage, LinkedStage& linked) {
    const Variable& variable = *global.variable;
    if (variable.builtin || variable.storage != (stage == Stage::fragment ? Storage::input : Storage::output)) return;
    for (const Port& port : global.ports) linked.generic_slots |= 1U << port.index;
}

LinkedStage finish_stage(JoinedStage& stage) {
    LinkedStage linked{.samplers = std::move(stage.samplers)};
    for (const Global& global : stage.globals.list) {
        note_storage(global, linked);
        note_generic_slots(global, stage.stage, linked);
        const bool is_input = global.variable->storage == Storage::input;
        if (!global.live || (!is_input && global.usage.writes == 0)) continue;
        for (const Port& port : global.ports) {
            if (port.vertex == 0) (is_input ? linked.inputs : linked.outputs).push_back(port);
        }
    }
    linked.code = std::make_shared<StageCode>(
        StageCode{stage.stage, std::move(stage.units), std::move(stage.globals.list), stage.main, stage.discards});
    return linked;
}

}  // namespace

LinkResult link(std::span<const std::shared_ptr<const Shader>> shaders, const LinkOptions& options) {
    try {
        auto program = std::make_shared<Program>();
        std::vector<JoinedStage> stages = sort_into_stages(shaders);
        program->es = stages[0].es;
        for (JoinedStage& stage : stages) join_stage(stage, *program);
        program->version = std::ranges::max_element(stages, {}, &JoinedStage::version)->version;
        link_between_stages(stages, options, *program);
        if (stages.front().stage == Stage::vertex) link_attributes(stages.front(), options, *program);
        if (stages.back().stage == Stage::fragment) link_outputs(stages.back(), options, *program);
        link_uniforms(stages, options.limits, *program);
        for (JoinedStage& stage : stages) program->stages[static_cast<size_t>(stage.stage)] = finish_stage(stage);
        return {std::move(program)};
    } catch (const Failure& failure) {
        return {nullptr, failure.line};
    }
}

}  // namespace rastrum::glsl
