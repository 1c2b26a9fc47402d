// piglit's compiler tests, run in this process with no OpenGL.
#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <deque>

#include "glsl/piglit_files.h"
#include "glsl/text/characters.h"

namespace rastrum::glsl::test {
namespace {

constexpr std::string_view kLeftOut[] = {
    // They call a function 2^64 times in a branch that is never taken, and every call is inlined.
    "/glsl-fs-inline-explosion.shader_test",
    "/glsl-vs-inline-explosion.shader_test",
    // It calls a function that nothing defines, and counts on an optimiser to remove the call.
    "/glsl-const-folding-01.shader_test",

};

bool is_left_out(const PiglitFile& file) {
    return std::ranges::any_of(kLeftOut, [&](std::string_view name) { return file.path.ends_with(name); });
}

void run_parser_test(const PiglitFile& file, const ParserTest& test) {
    const Source& source = test.sources[0];
    const CompileResult compiled = compile(source.stage, source.text, test.options);
    const LinkResult linked = test.links ? build(test.sources, {}, test.options) : LinkResult{};
    const bool accepted = test.links ? linked.program != nullptr : compiled.shader != nullptr;
    EXPECT_TRUE(accepted == test.valid) << file.path << ": " << (test.links ? linked.log : compiled.log);
}

uint32_t uniform_bits(std::string_view type, std::string_view word) {
    const bool negative = word.starts_with('-');
    const std::string_view digits = word.substr(negative ? 1 : 0, word.find('u') - (negative ? 1 : 0));
    if (type.starts_with('i') || type.starts_with('u'))
        return static_cast<uint32_t>(parse_integer(digits).value()) * (negative ? -1 : 1);
    if (digits.starts_with("0x")) return static_cast<uint32_t>(parse_integer(digits).value());
    return std::bit_cast<uint32_t>(negative ? -parse_float(digits).value() : parse_float(digits).value());
}

// The generated tests draw rectangles of one colour, and probe them in the same order.
class FlatRenderer {
public:
    explicit FlatRenderer(const Program& program)
        : program_(program),
          uniforms_(program.uniform_storage),
          vertex_(program, Stage::vertex),
          fragment_(program, Stage::fragment) {
        if (program.stage(Stage::geometry)) geometry_.emplace(program, Stage::geometry);
    }

    // Says whether every probe saw its colour.
    bool run(std::string_view commands) {
        return std::ranges::all_of(split(commands, "\n"), [&](std::string_view line) {
            const std::vector<std::string_view> words = split(line, " \t(),");
            if (line.starts_with("uniform")) set_uniform(words);
            if (line.starts_with("draw")) draw();
            return !line.starts_with("probe") ||
                   probe(std::span(words).last(std::ranges::count(words, "rgb") > 0 ? 3 : 4));
        });
    }

private:
    void set_uniform(std::span<const std::string_view> words) {
        const int location = program_.uniform_location(words[2]);
        if (location < 0) return;
        const Uniform& uniform = program_.uniforms[program_.locations[location].uniform];
        const size_t first =
            (uniform.offset + program_.locations[location].element * uniform.array_stride) / sizeof(uint32_t);
        for (size_t i = 0; i < uniform.type.without_array().components(); ++i)
            uniforms_[first + i] = uniform_bits(words[1], words[3 + i]);
    }

    void draw() {
        PortValues values = vertex_.run({}, uniforms_);
        if (geometry_) values = geometry_->run(values.as_primitive(3), uniforms_).vertex(2);
        drawn_.push_back(fragment_.run(values, uniforms_));
    }

    bool probe(std::span<const std::string_view> expected) {
        const Port color{fragment_.writes.at(0).semantic};
        bool right = true;
        for (size_t i = 0; i < expected.size(); ++i) {
            right &=
                std::abs(std::clamp(drawn_.at(0).get(color, i), 0.0F, 1.0F) - parse_float(expected[i]).value()) < 0.01F;
        }
        drawn_.pop_front();
        return right;
    }

    const Program& program_;
    std::vector<uint32_t> uniforms_;
    Machine vertex_, fragment_;
    std::optional<Machine> geometry_;
    std::deque<PortValues> drawn_;
};

bool draws_flat_colors(const PiglitFile& file) {
    const auto is_in = [&](const char* folder) { return file.path.find(folder) != std::string::npos; };
    return file.path.starts_with("generated") &&
           (is_in("/built-in-functions/") || is_in("/variable-indexing/") || is_in("/uniform-initializer/"));
}

void run_shader_test(const PiglitFile& file, const ShaderTest& test) {
    for (const Source& source : test.assembly) {
        const AssemblyResult result = assemble(source.stage, source.text, test.options);
        ASSERT_TRUE(result.program) << file.path << ": " << result.log;
        const Machine machine([&](Host& host) { lower(*result.program, host); }, false);
    }
    if (test.sources.empty()) return;
    const LinkResult result = build(test.sources, {}, test.options);
    ASSERT_TRUE((result.program != nullptr) == test.links) << file.path << ": " << result.log;
    if (!result.program) return;
    if (draws_flat_colors(file)) {
        EXPECT_TRUE(FlatRenderer(*result.program).run(test.commands)) << file.path << " draws wrong";
        return;
    }
    for (const Stage stage : {Stage::vertex, Stage::geometry, Stage::fragment}) {
        if (result.program->stage(stage)) const Machine machine(*result.program, stage);
    }
}

// Says whether the test applies.
bool run_file(const PiglitFile& file) {
    if (is_left_out(file)) return false;
    if (file.path.ends_with(".shader_test")) {
        const auto test = read_shader_test(file);
        if (test) run_shader_test(file, *test);
        return test.has_value();
    }
    const auto test = read_parser_test(file);
    if (test) run_parser_test(file, *test);
    return test.has_value();
}

class Piglit : public testing::TestWithParam<const char*> {};

TEST_P(Piglit, Passes) {
    const std::vector<PiglitFile> files = piglit_files(GetParam(), {".vert", ".geom", ".frag", ".shader_test"});
    EXPECT_GT(std::ranges::count_if(files, run_file), 0) << "piglit is not in " RASTRUM_PIGLIT;
}

INSTANTIATE_TEST_SUITE_P(
    Folders, Piglit,
    testing::Values("glslparsertest", "shaders", "fast_color_clear", "spec/glsl-1.10", "spec/glsl-1.20",
                    "spec/glsl-1.30", "spec/glsl-1.40", "spec/glsl-1.50", "spec/glsl-3.30", "spec/glsl-es-1.00",
                    "spec/glsl-es-3.00", "spec/gl-3.1", "spec/scope_limits_in_loop", "spec/arb_draw_buffers",
                    "spec/arb_draw_instanced", "spec/arb_explicit_attrib_location",
                    "spec/arb_fragment_coord_conventions", "spec/arb_fragment_program",
                    "spec/arb_fragment_program_shadow", "spec/arb_provoking_vertex", "spec/arb_shader_bit_encoding",
                    "spec/arb_shader_texture_lod", "spec/arb_shading_language_packing", "spec/arb_texture_multisample",
                    "spec/arb_texture_rectangle", "spec/arb_texture_rg", "spec/arb_uniform_buffer_object",
                    "spec/arb_vertex_program", "spec/ext_draw_instanced", "spec/ext_texture_array",
                    "spec/oes_standard_derivatives"));

TEST(PiglitAssembly, Passes) {
    const std::vector<PiglitFile> files = piglit_files("asmparsertest", {".txt"});
    EXPECT_FALSE(files.empty());
    for (const PiglitFile& file : files) {
        const auto lacks = [](std::string_view line) {
            return line.starts_with("# REQUIRE ") && !is_offered(split(line, " ").back());
        };
        if (file.path.find("/shaders/") == std::string::npos || std::ranges::any_of(split(file.text, "\n"), lacks))
            continue;
        const Stage stage = file.path.find("ARBvp") != std::string::npos ? Stage::vertex : Stage::fragment;
        const AssemblyResult result = assemble(stage, file.text, {});
        EXPECT_TRUE(!result.program == (file.text.find("# FAIL") != std::string::npos))
            << file.path << ": " << result.log;
        if (result.program) const Machine machine([&](Host& host) { lower(*result.program, host); }, false);
    }
}

}  // namespace
}  // namespace rastrum::glsl::test
