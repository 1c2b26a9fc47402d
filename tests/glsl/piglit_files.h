// Reading piglit's test files.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "glsl/machine.h"

namespace rastrum::glsl::test {

struct PiglitFile {
    std::string path;  // From piglit's folder.
    std::string text;
};

// Those with one of the endings, under the folders of this name among the written and the generated tests.
std::vector<PiglitFile> piglit_files(const std::string& folder, std::initializer_list<std::string_view> endings);

std::vector<std::string_view> split(std::string_view text, std::string_view separators);

// Whether a context with every extension of the compiler has this one.
bool is_offered(std::string_view extension);

struct ParserTest {
    std::vector<Source> sources;  // The first is the one tested. Any others let it link.
    Options options;
    bool valid = false;
    bool links = false;
};

struct ShaderTest {
    std::vector<Source> sources;
    std::vector<Source> assembly;
    Options options;
    std::string_view commands;
    bool links = true;
};

// Nothing if the test needs more than GLSL 3.30, GLSL ES 3.00 and the extensions offered.
std::optional<ParserTest> read_parser_test(const PiglitFile& file);
std::optional<ShaderTest> read_shader_test(const PiglitFile& file);

}  // namespace rastrum::glsl::test
