// Shaders whose lanes disagree, against the same algorithm in C++.
#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <thread>

#include "glsl/helpers.h"
#include "ir/builder.h"

namespace rastrum::glsl::test {
namespace {

void expect_lanes(const std::string& declarations, const std::string& body, FunctionRef<int(int)> expected) {
    PortValues outputs = run_lanes(declarations, "int r = 0;\n" + body + "\nresult.x = float(r);");
    for (uint32_t lane = 0; lane < ir::kLaneGroup; ++lane) {
        EXPECT_EQ(outputs.get(kColor, 0, lane), expected(static_cast<int>(lane))) << "lane " << lane << " of " << body;
    }
}

// For statements that mean the same in both languages.
#define EXPECT_AS_IN_CPP(...)                     \
    expect_lanes("", #__VA_ARGS__, [](int lane) { \
        int r = 0;                                \
        __VA_ARGS__;                              \
        return r;                                 \
    })

TEST(Execution, LoopsDiverge) {
    EXPECT_AS_IN_CPP(for (int n = lane + 1; n != 1; ++r) n = n % 2 == 0 ? n / 2 : 3 * n + 1;);
    EXPECT_AS_IN_CPP(int i = 0; do {
        if (++i % 3 == 0) continue;
        r += i;
    } while (i < lane););
    EXPECT_AS_IN_CPP(for (int i = 0; i < 5; ++i) for (int j = i; j < 6; j += 2) {
        if (j == lane) break;
        if (i + j == lane) continue;
        r += i * j + 1;
    });
    EXPECT_AS_IN_CPP(for (int i = 0; i < 8; ++i) {
        r += i;
        if (i == lane) i += 2;
    });
    EXPECT_AS_IN_CPP(while (bool more = r < lane) {
        r += 3;
        more = !more;
        if (more) r = 99;
    });
}

TEST(Execution, LanesThatLeaveALoopDoNotDisturbItsCounter) {
    expect_lanes("uniform int u[4] = int[](1, 10, 100, 1000); uniform int n = 4;",
                 "for (int i = 0; i < n; ++i) { if (i == lane) break; if (i + 5 == lane) continue; r += u[i]; }",
                 [](int lane) {
                     constexpr std::array kSums{0, 1, 11, 111, 1111, 1110, 1101, 1011, 111};
                     return lane < 9 ? kSums[lane] : 1111;
                 });
}

TEST(Execution, OnlyAProductWrittenInASumIsFused) {
    // The square of x is 2^24 + 8193, which a float rounds down by 1.
    const std::string x = "uniform float x = 4097.0;";
    expect_lanes(x, "r = int(x * x - 16785408.0);", [](int) { return 1; });
    expect_lanes(x, "float square = x * x; r = int(square - 16785408.0);", [](int) { return 0; });
    expect_lanes(x, "r = int(x * x - x * x);", [](int) { return 0; });
}

TEST(Execution, WholePowersAreProducts) {
    expect_lanes("", "r = int(pow(float(lane - 2), 5.0));",
                 [](int lane) { return lane < 2 ? 0 : static_cast<int>(std::pow(lane - 2, 5)); });
    for (int exponent = 1; exponent <= 4; ++exponent) {
        expect_lanes("", "r = int(pow(float(lane - 8), " + std::to_string(exponent) + ".0));",
                     [&](int lane) { return static_cast<int>(std::pow(lane - 8, exponent)); });
    }
    expect_lanes("", "r = int(pow(float(lane) / 1e3, 100.0) == 0.0);", [](int) { return 1; });
}

TEST(Execution, BranchesDiverge) {
    EXPECT_AS_IN_CPP(if (lane < 2) r = 1; else if (r++ < lane - 9) r += 2; else if (lane == 5) r += 3; else r += 4;);
    EXPECT_AS_IN_CPP(bool b = (lane > 3 && ++r > 0) || (lane == 1 && (r += 5) > 9); r += b ? lane++ : --lane;
                     r *= lane;);
    expect_lanes(
        "",
        "for (int i = 0; i < 2; ++i) { switch (lane) { case 1: int t = 5; r += t; default: t = 2; r += t; break;"
        "case 2: continue; case 3: case 4: r += 7; } r += 100; }",
        [](int lane) { return lane == 2 ? 0 : 2 * (100 + (lane == 1 || lane == 3 || lane == 4 ? 7 : 2)); });
}

TEST(Execution, FunctionsReturnEarly) {
    expect_lanes(
        "int calls = 0; int root(int n, out int rest) { ++calls; for (int i = 0;; ++i) { rest = n - i * i; if (rest <= "
        "2 * i) return i; } }",
        "int rest; r = 100 * root(root(lane, rest) + lane, rest); r += 10 * rest + calls;", [](int lane) {
            const int n = static_cast<int>(std::sqrt(lane)) + lane, root = static_cast<int>(std::sqrt(n));
            return 100 * root + 10 * (n - root * root) + 2;
        });
    expect_lanes("", "result.x = 5.0; if (lane > 7) return; r = 6;", [](int lane) { return lane > 7 ? 5 : 6; });
}

TEST(Execution, SubscriptsAreClamped) {
    for (const int size : {5, 100}) {
        const std::string last = std::to_string(size - 1);
        expect_lanes("",
                     "int before = 1, a[" + last +
                         " + 1], after = 2; for (int i = 0; i < a.length(); ++i) a[i] = i;"
                         "a[lane * lane - 1] += 1000; r = a[lane * lane - 1] + before + after;",
                     [&](int lane) { return 1003 + (lane == 0 ? size - 1 : std::min(lane * lane - 1, size - 1)); });
    }
    expect_lanes("uniform ivec2 u[3] = ivec2[](ivec2(0, 1), ivec2(2, 3), ivec2(4, 5));",
                 "r = u[lane << 27 | lane][lane];", [](int lane) { return lane == 0 ? 0 : 5; });
}

// The optimiser lifts uniform loads out of branches, so it is never the shader's own test that keeps them in bounds.
TEST(Execution, ASubscriptThatAUniformBranchRulesOutStaysInBounds) {
    for (const std::string index : {"20", "21", "1000", "-1", "1 << 28"}) {
        for (const char* array : {"uniform vec3 a[20];", "uniform B { vec3 a[20]; };",
                                  "const mat4 m = mat4(2); const mat4 a[] = mat4[](m, m, m);"}) {
            const auto program = must_link({{Stage::vertex, "uniform int i = " + index + ";" + array + R"(
                void main() { gl_Position.x = 7.0; if (i >= 0 && i < a.length()) gl_Position.x = length(vec3(a[i])); })"}});
            const std::vector<uint32_t> block(program->blocks.empty() ? 0 : program->blocks[0].size / 4);
            PortValues outputs = Machine(*program, Stage::vertex).run({}, program->uniform_storage, block);
            EXPECT_EQ(outputs.get(kPosition, 0), 7) << array << " at " << index;
        }
    }
}

TEST(Execution, GivingAnArrayItsSizeKeepsItsContents) {
    expect_lanes("", "int a[]; a[1] = 7; int a[3]; r = a[lane];", [](int lane) { return lane == 1 ? 7 : 0; });
}

TEST(Execution, SubscriptsNest) {
    expect_lanes("struct S { bool b; mat2x3 m; };",
                 "S s[2]; s[lane & 1].m[lane >> 1 & 1].zx[lane >> 2 & 1] = 7.0; s[lane & 1].b = true;"
                 "r = int(s[1].m[1].x + 2.0 * s[0].m[1].z) + int(s[1].b);",
                 [](int lane) {
                     return (lane % 8 == 7 ? 7 : lane % 8 == 2 ? 14 : 0) + lane % 2;
                 });
    expect_lanes(
        "const int squares[] = int[](0, 1, 4, 9, 16, 25, 36, 49, 64, 81, 100, 121, 144, 169, 196, 225, 256, 289);",
        "r = squares[lane + 1] + ivec2(1, 2)[lane & 1];",
        [](int lane) { return (lane + 1) * (lane + 1) + 1 + lane % 2; });
}

TEST(Execution, DiscardEndsLoops) {
    PortValues outputs =
        run_lanes("", "int i = 0; while (lane < 8 || i < 3) { if (i++ == lane) discard; } result.x = float(i);");
    EXPECT_EQ(outputs[kDiscarded][7], 1U);
    EXPECT_EQ(outputs[kDiscarded][8], 0U);
    EXPECT_EQ(outputs.get(kColor, 0, 7), 8.0F);
    EXPECT_EQ(outputs.get(kColor, 0, 8), 3.0F);
}

TEST(Execution, DerivativesSurviveDiscard) {
    PortValues outputs = run_lanes(
        "", "if (lane == 1) discard; float v = float(lane * lane); result.xyz = vec3(dFdx(v), dFdy(v), fwidth(-v));");
    EXPECT_EQ(outputs.get(kColor, 0), 1.0F);
    EXPECT_EQ(outputs.get(kColor, 1), 4.0F);
    EXPECT_EQ(outputs.get(kColor, 2), 5.0F);
}

TEST(Execution, ReadsBlocksInBothOrders) {
    const auto program = must_link({{Stage::vertex, R"(
        uniform B { float f; layout(row_major) mat2x3 rows[2]; mat2x3 columns; }; uniform int one = 1;
        void main() { gl_Position = vec4(rows[one][one].zy, rows[0][0][one + 1], columns[one].z); })"}});
    std::vector<uint32_t> block(program->blocks.at(0).size / 4);
    for (size_t i = 0; i < block.size(); ++i) block[i] = std::bit_cast<uint32_t>(static_cast<float>(i));
    PortValues outputs = Machine(*program, Stage::vertex).run({}, program->uniform_storage, block);
    const float expected[] = {25, 21, 12, 34};
    for (int i = 0; i < 4; ++i) EXPECT_EQ(outputs.get(kPosition, i), expected[i]);
}

TEST(Execution, GeometryShadersEmitPerLane) {
    const auto program = must_link({{Stage::vertex, "void main() {}"}, {Stage::geometry, R"(
        layout(triangles) in; layout(points, max_vertices = 3) out;
        void main() { for (int i = 0; i < gl_PrimitiveIDIn; ++i) { gl_Position = gl_in[2 - i].gl_Position; EmitVertex(); } EndPrimitive(); })"}});
    PortValues inputs;
    for (uint8_t vertex = 0; vertex < 3; ++vertex) inputs.set({Semantic::position, 0, 0, vertex}, {10.0F + vertex});
    inputs[{Semantic::primitive_id}] = {0, 1, 2, 3};
    PortValues outputs = Machine(*program, Stage::geometry).run(inputs, {});
    EXPECT_EQ(outputs[kVerticesEmitted], (Lanes{0, 1, 2, 3}));
    EXPECT_EQ(outputs[kPrimitivesEnded][0], 1U);
    EXPECT_EQ(outputs.vertex(0).get(kPosition, 0, 1), 12.0F);
    EXPECT_EQ(outputs.vertex(2).get(kPosition, 0, 3), 10.0F);
}

TEST(Execution, DescribesTextureLookups) {
    using Kind = TextureRequest::Kind;
    const auto program = must_link({{Stage::fragment, R"(
        uniform sampler2DShadow shadow; uniform isampler2DArray layers; out vec4 a, b, c;
        void main() {
            a = shadow2DProj(shadow, vec4(2, 4, 6, 2), 1.0);
            b = vec4(texelFetchOffset(layers, ivec3(1), 2, ivec2(-3, 4)) + textureGrad(layers, vec3(0), vec2(1), vec2(1)));
            c = vec4(textureSize(layers, 5), 0);
        })"}});
    Machine machine(*program, Stage::fragment);
    ASSERT_EQ(machine.requests.size(), 4U);
    const Kind kinds[] = {Kind::implicit, Kind::fetch, Kind::gradients, Kind::size};
    for (size_t i = 0; i < 4; ++i) EXPECT_EQ(machine.requests[i].kind, kinds[i]);
    EXPECT_TRUE(machine.requests[0].lod && machine.requests[1].type.arrayed);
    EXPECT_EQ(machine.requests[1].offset, (std::array{-3, 4, 0}));
    PortValues outputs = machine.run({}, program->uniform_storage);
    EXPECT_EQ(outputs.get(kColor, 1), 2.0F);
    EXPECT_EQ(outputs.get(kColor, 3), 3.0F);
    EXPECT_EQ(outputs.get({Semantic::color, 2}, 0), 5.0F);
}

TEST(Execution, ChoosesAmongSamplers) {
    const auto program = must_link({{Stage::fragment, R"(#version 330 compatibility
        struct S { float f; sampler2D t; }; uniform S s[3];
        vec4 look(S one) { return texture2D(one.t, vec2(one.f)); }
        void main() { gl_FragData[0] = look(s[int(gl_FragCoord.x)]); })"}});
    PortValues inputs;
    inputs[{Semantic::frag_coord}] = {0, std::bit_cast<uint32_t>(2.0F), std::bit_cast<uint32_t>(1.0F)};
    PortValues outputs = Machine(*program, Stage::fragment).run(inputs, program->uniform_storage);
    EXPECT_EQ(outputs.get(kColor, 2, 1), 2.0F);
    EXPECT_EQ(outputs.get(kColor, 2, 2), 1.0F);
    EXPECT_EQ(program->stage(Stage::fragment)->samplers.at(2).offset, 20U);
}

struct Reference {
    const char* name;
    double (*function)(double);
    float low, high;
};

TEST(Execution, FunctionsAreAccurateAndFoldToTheSameBits) {
    const Reference references[] = {{"tan", std::tan, -1.5F, 1.5F},  {"asin", std::asin, -1, 1},
                                    {"acos", std::acos, -1, 1},      {"atan", std::atan, -30, 30},
                                    {"sinh", std::sinh, -3, 3},      {"cosh", std::cosh, -8, 8},
                                    {"tanh", std::tanh, -1.2F, 200}, {"asinh", std::asinh, -1.4F, 1},
                                    {"acosh", std::acosh, 1.1F, 50}, {"atanh", std::atanh, -0.9F, 0.9F}};
    for (const auto& [name, function, low, high] : references) {
        const std::string mapped = "mix(" + std::to_string(low) + ", " + std::to_string(high) + ", float(N) / 15.0)";
        PortValues outputs = run_lanes("#define X(N) " + mapped + "\nconst float folded = " + name + "(X(7));",
                                       std::string("result.xyz = vec3(X(lane), ") + name + "(X(lane)), folded);");
        for (size_t lane = 0; lane < ir::kLaneGroup; ++lane) {
            const double expected = function(outputs.get(kColor, 0, lane));
            EXPECT_NEAR(outputs.get(kColor, 1, lane), expected, 2e-6 * std::abs(expected))
                << name << " in lane " << lane;
        }
        EXPECT_EQ(outputs.get(kColor, 1, 7), outputs.get(kColor, 2, 7)) << name;
    }
}

TEST(Execution, LowersTheSameOnAnyThread) {
    const auto program = must_link(
        {{Stage::vertex,
          "in vec4 v; float f(float x) { return x > 0.0 ? sin(x) : x; } void main() { gl_Position.x = f(v.x); }"}});
    std::array<std::string, 4> listings;
    std::vector<std::thread> threads;
    threads.reserve(listings.size());
    for (std::string& listing : listings) {
        threads.emplace_back([&] {
            const Machine machine(
                [&](Host& host) {
                    lower(program->stage(Stage::vertex).value(), host);
                    listing = ir::to_string(ir::Builder::current().program());
                },
                false);
        });
    }
    for (std::thread& thread : threads) thread.join();
    EXPECT_FALSE(listings[0].empty());
    EXPECT_EQ(std::ranges::count(listings, listings[0]), 4);
}

}  // namespace
}  // namespace rastrum::glsl::test
