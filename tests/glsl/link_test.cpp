// The linker's layouts and reflection. What it refuses is mostly covered by piglit.
#include <algorithm>
#include <bit>

#include "glsl/builtins/variables.h"
#include "glsl/helpers.h"

namespace rastrum::glsl::test {
namespace {

const Uniform& uniform_named(const Program& program, std::string_view name) {
    return program.uniforms.at(program.uniform_index(name));
}

TEST(Link, NamesUniformsAsTheApiDoes) {
    const auto program = must_link({{Stage::vertex, R"(
        struct S { vec3 v; float f[2]; };
        uniform S s[2]; uniform mat2x3 m = mat2x3(2); uniform bool b[3] = bool[](false, true, false); uniform int unused;
        void main() { gl_Position = vec4(s[1].v + m[0], b[1]); })"}});
    EXPECT_EQ(program->uniforms.size(), 6U);
    EXPECT_EQ(uniform_named(*program, "s[1].f").name, "s[1].f[0]");
    EXPECT_EQ(uniform_named(*program, "s[1].f[0]").offset, 32U);
    EXPECT_EQ(program->uniform_location("s[1].f[1]"), program->uniform_location("s[1].f") + 1);
    EXPECT_EQ(program->locations.at(program->uniform_location("b[2]")).element, 2U);
    for (const char* name : {"unused", "s", "s[1]", "s.v", "s[2].v", "b[3]", "b[-1]", "b[01]", "b[", "m[0]", ""}) {
        EXPECT_EQ(program->uniform_location(name), -1) << name;
    }
    EXPECT_EQ(program->uniform_storage.at(uniform_named(*program, "m").offset / 4 + 4), std::bit_cast<uint32_t>(2.0F));
    EXPECT_EQ(program->uniform_storage.at(uniform_named(*program, "b").offset / 4 + 1), 1U);
}

// The example of ARB_uniform_buffer_object.
TEST(Link, LaysOutBlocksAsStd140) {
    const auto program = must_link({{Stage::vertex, R"(
        struct F { int d; bvec2 e; };
        struct O { uvec3 j; vec2 k; float l[2]; vec2 m; mat3 n[2]; };
        layout(std140) uniform Example { float a; vec2 b; vec3 c; F f; float g; float h[2]; mat2x3 i; O o[2]; };
        void main() { gl_Position = vec4(a); })"}});
    const std::pair<const char*, uint32_t> offsets[] = {
        {"a", 0},        {"b", 8},        {"c", 16},       {"f.d", 32},     {"f.e", 40},
        {"g", 48},       {"h", 64},       {"i", 96},       {"o[0].j", 128}, {"o[0].k", 144},
        {"o[0].l", 160}, {"o[0].m", 192}, {"o[0].n", 208}, {"o[1].j", 304}, {"o[1].n", 384}};
    for (const auto& [name, offset] : offsets) EXPECT_EQ(uniform_named(*program, name).offset, offset) << name;
    EXPECT_EQ(uniform_named(*program, "o[1].n").array_stride, 48U);
    EXPECT_EQ(uniform_named(*program, "i").matrix_stride, 16U);
    EXPECT_EQ(program->uniform_location("a"), -1);
    EXPECT_EQ(program->blocks.at(0).size, 480U);
}

TEST(Link, ListsEachBlockOfAnArray) {
    const auto program =
        must_link({{Stage::vertex, "uniform B { vec4 v; } b[3]; void main() { gl_Position = b[2].v; }"},
                   {Stage::fragment, "uniform B { vec4 v; } other[3]; void main() {}"}});
    EXPECT_EQ(program->block_index("B[2]"), 2);
    EXPECT_EQ(program->blocks.at(2).stages, mask_of(Stage::vertex));
    EXPECT_EQ(uniform_named(*program, "B.v").block, 0);
    EXPECT_EQ(Machine(*program, Stage::vertex).blocks, std::vector{2});
}

TEST(Link, AsksOnlyForTheStateThatIsRead) {
    const auto program = must_link(
        {{Stage::vertex,
          "vec4 unused() { return gl_Fog.color; } void main() { gl_Position = gl_LightSource[1].position; }"}});
    ASSERT_EQ(program->state.size(), 1U);
    EXPECT_EQ(program->state[0].state, State::light_source);
    EXPECT_EQ(program->state[0].elements, 2U);
    EXPECT_EQ(uniform_named(*program, "gl_LightSource[1].position").location, -1);
}

TEST(Link, StateHasTheStatedSize) {
    for (const BuiltinVariable& row : builtin_variables()) {
        if (row.storage != Storage::uniform) continue;
        const auto program =
            must_link({{Stage::vertex, "void main() { " + std::string(row.name) + (row.length ? "[0]; }" : "; }")}});
        EXPECT_EQ(program->uniform_storage.size(), state_size(row.state)) << row.name;
    }
}

TEST(Link, PlacesAttributes) {
    const auto program =
        must_link({{Stage::vertex,
                    "in vec4 a; layout(location = 3) in vec4 b; in mat4 m; in vec4 bound; in vec4 unused;"
                    "void main() { gl_Position = m * (a + b + bound + gl_Vertex); }"}},
                  {.attributes = {{"b", 9}, {"bound", 2}, {"bound", 5}}});
    const std::pair<const char*, int> locations[] = {{"a", 1}, {"b", 3},       {"bound", 5},
                                                     {"m", 6}, {"unused", -1}, {"gl_Vertex", -1}};
    for (const auto& [name, location] : locations) EXPECT_EQ(program->attribute_location(name), location) << name;
    EXPECT_TRUE(mentions(
        try_link({{Stage::vertex, "layout(location = 13) in mat4 m; void main() { gl_Position = m[0]; }"}}).log,
        "does not fit"));
}

TEST(Link, PlacesOutputs) {
    const Source source{Stage::fragment, "out vec4 a, b; void main() { a = b = vec4(1); }"};
    const auto program = must_link({source}, {.outputs = {{"a", 0, 1}}});
    EXPECT_EQ(program->output_index("a"), 1);
    EXPECT_EQ(program->output_location("b"), 0);
    EXPECT_EQ(program->stage(Stage::fragment)->outputs.at(0).semantic, Semantic::second_color);
    EXPECT_TRUE(mentions(try_link({source}, {.outputs = {{"a", 2}, {"b", 2}}}).log, "shares its location"));
}

TEST(Link, PacksVaryingsByInterpolation) {
    const auto program = must_link({{Stage::vertex,
                                     "out vec3 a; flat out int b; out vec2 c, unread; void main() { a = vec3(1); b = "
                                     "2; c = unread = vec2(3); gl_TexCoord[1] = vec4(4); }"},
                                    {Stage::fragment,
                                     "in vec3 a; flat in int b; in vec2 c; void main() { gl_FragColor = vec4(a.z, b, "
                                     "c.x, gl_TexCoord[1].y + gl_Color.w); }"}});
    const std::vector<Port> expected{{Semantic::varying, kFirstFreeSlot, 2},
                                     {Semantic::varying, kFirstFreeSlot + 1, 0, 0, Interpolation::flat},
                                     {Semantic::varying, kFirstFreeSlot, 3},
                                     {Semantic::varying, kTexCoordSlot + 1, 1},
                                     {Semantic::varying, kFrontColorSlot, 3, 0, Interpolation::shade_model}};
    EXPECT_TRUE(Machine(*program, Stage::fragment).reads == expected);
    EXPECT_EQ(Machine(*program, Stage::vertex).writes.size(), 10U);
}

TEST(Link, FillsEverySlotAndNoMore) {
    const auto with_floats = [](const std::string& count) {
        return try_link({{Stage::vertex, "out float v[" + count + "]; void main() { v[0] = 1.0; }"},
                         {Stage::fragment, "in float v[" + count + "]; void main() { gl_FragDepth = v[0]; }"}})
            .log;
    };
    EXPECT_EQ(with_floats("128"), "");
    EXPECT_TRUE(mentions(with_floats("129"), "more varyings"));
}

TEST(Link, FindsFeedbackVaryings) {
    const Source source{Stage::vertex, R"(
        struct S { float f; vec2 v[2]; }; out S s; out Block { float m; } block;
        void main() { s = S(1, vec2[](vec2(2, 3), vec2(4, 5))); block.m = 6.0; gl_Position = vec4(7); })"};
    const auto program =
        must_link({source}, {.feedback_varyings = {"s.v[1]", "Block.m", "gl_Position"}, .separate_feedback = true});
    PortValues outputs = Machine(*program, Stage::vertex).run({}, {});
    std::vector<float> captured;
    for (const FeedbackVarying& varying : program->feedback) {
        for (const Port& port : varying.ports) captured.push_back(outputs.get(port, port.component));
    }
    EXPECT_EQ(captured, (std::vector<float>{4, 5, 6, 7, 7, 7, 7}));
    EXPECT_EQ(program->feedback.at(2).buffer, 2U);
    EXPECT_TRUE(mentions(try_link({source}, {.feedback_varyings = {"s.v", "s.v[0]"}}).log, "twice"));
    EXPECT_TRUE(mentions(try_link({source}, {.feedback_varyings = {"s.v[2]"}}).log, "no output"));
}

TEST(Link, JoinsShadersOfOneStage) {
    const Source caller{Stage::vertex,
                        "struct S { float f; }; float g[]; float twice(S s); void main() { g[0] = 1.0; gl_Position.x = "
                        "twice(S(3.0)); }"};
    const Source callee{Stage::vertex,
                        "struct S { float f; }; float g[4]; float twice(S s) { return 2.0 * s.f + g[0]; }"};
    EXPECT_EQ(Machine(*must_link({caller, callee}), Stage::vertex).run({}, {}).get(kPosition, 0), 7.0F);
    EXPECT_TRUE(mentions(try_link({caller}).log, "'twice' is called, but"));
    EXPECT_TRUE(mentions(try_link({caller, callee, callee}).log, "more than one"));
    EXPECT_TRUE(
        mentions(try_link({{Stage::vertex, "void b(); void a() { b(); } void b() { a(); } void main() {}"}}).log,
                 "calls itself"));
}

}  // namespace
}  // namespace rastrum::glsl::test
