#pragma once

#include <gtest/gtest.h>

#include <stdexcept>
#include <string>

#include "glsl/machine.h"

namespace rastrum::glsl::test {

inline constexpr Port kColor{Semantic::color};
inline constexpr Port kPosition{Semantic::position};

inline std::string log_of(const std::string& text, Stage stage = Stage::fragment, const Options& options = {}) {
    return compile(stage, text, options).log;
}

// Sources in GLSL 3.30.
inline LinkResult try_link(std::vector<Source> sources, const LinkOptions& options = {}) {
    for (Source& source : sources) {
        if (!source.text.starts_with("#version")) source.text.insert(0, "#version 330 compatibility\n");
    }
    return build(sources, options);
}

inline std::shared_ptr<const Program> must_link(std::vector<Source> sources, const LinkOptions& options = {}) {
    const LinkResult result = try_link(std::move(sources), options);
    if (!result.program) throw std::runtime_error(result.log);
    return result.program;
}

inline testing::AssertionResult mentions(const std::string& log, std::string_view part) {
    if (log.find(part) != std::string::npos) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "the log is: " << log;
}

inline std::string repeated(const std::string& text, size_t count) {
    std::string result;
    for (size_t i = 0; i < count; ++i) result += text;
    return result;
}

// Runs a fragment shader in which `lane` is the number of the lane, and `result` is the output.
inline PortValues run_lanes(const std::string& declarations, const std::string& body) {
    const auto program =
        must_link({{Stage::fragment, "out vec4 result;\n" + declarations +
                                         "\nvoid main() { int lane = gl_PrimitiveID;\n" + body + "}"}});
    PortValues inputs;
    for (uint32_t lane = 0; lane < ir::kLaneGroup; ++lane) inputs[{Semantic::primitive_id}][lane] = lane;
    return Machine(*program, Stage::fragment).run(inputs, program->uniform_storage);
}

}  // namespace rastrum::glsl::test
