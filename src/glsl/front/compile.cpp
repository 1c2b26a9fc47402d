#include "base/float_environment.h"
#include "glsl/builtins/variables.h"
#include "glsl/compiler.h"
#include "glsl/front/declarations.h"

namespace rastrum::glsl {
namespace {

// The second sources of EXT_blend_func_extended go with gl_FragColor and gl_FragData, as their shapes do.
bool are_one_kind_of_output(const BuiltinVariable* a, const BuiltinVariable* b) {
    return a && b ? (a->length == nullptr) == (b->length == nullptr) : a == b;
}

// A fragment shader writes gl_FragColor, or gl_FragData, or outputs of its own.
void check_color_outputs(const Shader& shader) {
    const Variable* first = nullptr;
    for (const Variable* variable : shader.variables) {
        if (variable->storage != Storage::output || variable->usage.writes == 0) continue;
        if (variable->builtin && variable->builtin->semantic == Semantic::depth) continue;
        if (!first) first = variable;
        if (!are_one_kind_of_output(first->builtin, variable->builtin)) {
            fail(variable->at, "a shader cannot write both ", Quoted{first->name}, " and ", Quoted{variable->name});
        }
    }
}

void size_local_arrays(Context& c) {
    for (Variable* variable : c.shader.variables) {
        // The linker sizes global arrays, since other shaders may subscript them too.
        if (variable->storage != Storage::local || !variable->type.is_unsized()) continue;
        variable->type.length = std::max(variable->usage.max_index + 1, 1);
    }
}

void parse_shader(Context& c) {
    for (Stmt** end = &c.function->body; !c.tokens.at(Tok::end);) {
        if (!c.tokens.accept(Tok::semicolon)) end = append_list(end, parse_declaration(c));
    }
    if (c.language.stage == Stage::fragment) check_color_outputs(c.shader);
    size_local_arrays(c);
}

}  // namespace

CompileResult compile(Stage stage, std::string_view source, const Options& options) {
    const StandardFloatEnvironment environment;
    CompileResult result;
    try {
        if (source.size() > kMaxSourceBytes) fail(Location{}, "the shader has more than ", kMaxSourceBytes, " bytes");
        auto shader = std::make_shared<Shader>();
        shader->language.stage = stage;
        Context context(*shader, source, options, result.log);
        parse_shader(context);
        result.shader = std::move(shader);
    } catch (const Failure& failure) {
        result.log += failure.line;
    }
    dump_source(stage, source, result.log);
    return result;
}

}  // namespace rastrum::glsl
