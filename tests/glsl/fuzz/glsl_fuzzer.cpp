// The input is one shader, tried as each stage, or else sections in the form of piglit's shader tests.
#include <cstdlib>

#include "glsl/plain_host.h"
#include "glsl/program.h"

namespace rastrum::glsl::test {
namespace {

using Shaders = std::vector<std::shared_ptr<const Shader>>;

void add_shader(Shaders& shaders, Stage stage, std::string_view text) {
    const CompileResult result = compile(stage, text, {});
    if (!result.shader && result.log.empty()) std::abort();
    if (result.shader) shaders.push_back(result.shader);
}

void link_and_lower(const Shaders& shaders) {
    const LinkResult result = link(shaders, {});
    if (!result.program) return;
    for (const std::optional<LinkedStage>& stage : result.program->stages) {
        if (stage) check_lowering(*stage);
    }
    link(shaders, {.feedback_varyings = {"gl_Position", "color"}});
}

void fuzz_shaders(std::string_view text) {
    Shaders shaders;
    for (size_t start = text.find("\n["); start != std::string_view::npos;) {
        const size_t end = text.find("\n[", start + 1);
        const std::string_view section = text.substr(start, end - start), title = section.substr(2, 1);
        const Stage stage = title == "v" ? Stage::vertex : title == "g" ? Stage::geometry : Stage::fragment;
        add_shader(shaders, stage, section.substr(section.find(']') + 1));
        start = end;
    }
    if (!shaders.empty()) return link_and_lower(shaders);
    for (const Stage stage : {Stage::vertex, Stage::geometry, Stage::fragment}) {
        shaders.clear();
        add_shader(shaders, stage, text);
        if (stage == Stage::geometry) add_shader(shaders, Stage::vertex, "#version 150\nvoid main() {}");
        link_and_lower(shaders);
    }
}

}  // namespace
}  // namespace rastrum::glsl::test

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
    rastrum::glsl::test::fuzz_shaders({data, size});
    return 0;
}
