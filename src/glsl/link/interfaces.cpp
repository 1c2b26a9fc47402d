// What one stage reads must be what the stage before it writes.
#include "glsl/link/linker.h"

namespace rastrum::glsl {
namespace {

void match_blocks(JoinedStage& producer, JoinedStage& consumer) {
    for (const JoinedBlock& input : consumer.globals.blocks) {
        const Block& declaration = *input.declaration;
        if (declaration.storage != Storage::input || declaration.name == "gl_PerVertex") continue;
        const JoinedBlock* output = producer.globals.find_block(declaration.name, Storage::output);
        if (!output) continue;
        const uint32_t length = consumer.stage == Stage::geometry ? 0 : input.length;
        if (output->length != length || !same_members(*output->declaration, declaration)) {
            fail_link("block ", Quoted{declaration.name}, " differs between the ", producer.stage, " and the ",
                      consumer.stage);
        }
    }
}

void match_variable(JoinedStage& producer, const JoinedStage& consumer, const Global& input) {
    const Variable& variable = *input.variable;
    const Quoted name{variable.name};
    const Global* output = producer.globals.find(variable, Storage::output);
    if (!output && input.usage.referenced)
        fail_link("the ", consumer.stage, " reads ", name, ", which is no output of the ", producer.stage);
    if (!output) return;
    const Type type = consumer.stage == Stage::geometry && !variable.block ? input.type.without_array() : input.type;
    if (!matches(output->type, type)) {
        fail_link(name, " is ", output->type, " in the ", producer.stage, ", but ", type, " in the ", consumer.stage);
    }
    const Variable& source = *output->variable;
    if (source.interpolation.value_or(Interpolation::smooth) !=
        variable.interpolation.value_or(Interpolation::smooth)) {
        fail_link(name, " has different interpolation in the ", producer.stage, " and the ", consumer.stage);
    }
    const bool invariance_is_free = producer.all_invariant || (consumer.es && consumer.version >= 300);
    if (source.invariant != variable.invariant && !invariance_is_free) {
        fail_link(name, " is invariant in only one of the ", producer.stage, " and the ", consumer.stage);
    }
    if (input.live && output->usage.writes == 0 && !consumer.es &&
        std::max(producer.version, consumer.version) <= 120) {
        fail_link("the ", consumer.stage, " reads ", name, ", which the ", producer.stage, " never writes");
    }
}

// GLSL 1.30 §4.3.7.
void match_color(const JoinedStage& producer, const JoinedStage& consumer, const char* read, const char* written) {
    const Global *input = consumer.builtin(read), *output = producer.builtin(written);
    if (!input || !output || !input->usage.referenced || output->usage.writes == 0) return;
    if (input->variable->interpolation != output->variable->interpolation)
        fail_link(written, " and ", read, " have different interpolation");
}

// GLSL ES 1.00 §4.6.4.
void match_invariance(const JoinedStage& producer, const JoinedStage& consumer, const char* read, const char* written) {
    const Global *input = consumer.builtin(read), *output = producer.builtin(written);
    if (input && input->variable->invariant && !producer.all_invariant && !(output && output->variable->invariant)) {
        fail_link(read, " can be invariant only if ", written, " is");
    }
}

}  // namespace

void match_interfaces(JoinedStage& producer, JoinedStage& consumer) {
    if (conflict(producer.per_vertex_out, consumer.per_vertex_in)) {
        fail_link("gl_PerVertex differs between the ", producer.stage, " and the ", consumer.stage);
    }
    match_blocks(producer, consumer);
    for (const Global& input : consumer.globals.list) {
        if (input.variable->storage == Storage::input && !input.variable->builtin)
            match_variable(producer, consumer, input);
    }
    match_color(producer, consumer, "gl_Color", "gl_FrontColor");
    match_color(producer, consumer, "gl_Color", "gl_BackColor");
    match_color(producer, consumer, "gl_SecondaryColor", "gl_FrontSecondaryColor");
    match_color(producer, consumer, "gl_SecondaryColor", "gl_BackSecondaryColor");
    if (!consumer.es) return;
    match_invariance(producer, consumer, "gl_FragCoord", "gl_Position");
    match_invariance(producer, consumer, "gl_PointCoord", "gl_PointSize");
}

}  // namespace rastrum::glsl
