#include <bit>
#include <cmath>

#include "glsl/helpers.h"

namespace rastrum::glsl::test {
namespace {

using Floats = std::array<float, 4>;

// Each word of state holds its own number within that state.
Floats run_assembly(Stage stage, const std::string& text, const PortValues& inputs = {}) {
    const AssemblyResult result =
        assemble(stage, (stage == Stage::vertex ? "!!ARBvp1.0 " : "!!ARBfp1.0 ") + text + " END", {});
    if (!result.program) throw std::runtime_error(result.log);
    std::vector<uint32_t> storage = result.program->uniform_storage;
    for (const StateUniform& state : result.program->state) {
        for (uint32_t i = 0; i < state.elements * state_size(state.state); ++i)
            storage.at(state.offset / 4 + i) =
                std::bit_cast<uint32_t>(static_cast<float>(state.first * state_size(state.state) + i));
    }
    PortValues outputs = Machine([&](Host& host) { lower(*result.program, host); }, false).run(inputs, storage);
    const Port port{stage == Stage::vertex ? Semantic::position : Semantic::broadcast_color};
    return {outputs.get(port, 0), outputs.get(port, 1), outputs.get(port, 2), outputs.get(port, 3)};
}

void expect_close(const Floats& actual, const Floats& expected, const std::string& text) {
    for (size_t i = 0; i < actual.size(); ++i) EXPECT_NEAR(actual[i], expected[i], 1e-5) << text;
}

TEST(Assembly, ComputesEachInstruction) {
    const std::string start = "PARAM a = {1, -2, 0.25, 4}; PARAM b = {3, 5, -1}; OUTPUT o = result.";
    const std::pair<std::string, Floats> vertex[] = {{"ABS o, a", {1, 2, 0.25, 4}},
                                                     {"ADD o, a, -b", {-2, -7, 1.25, 3}},
                                                     {"SUB o.yw, a, b", {0, -7, 0, 3}},
                                                     {"DP3 o.x, a, b", {-7.25}},
                                                     {"DP4 o.x, a, b", {-3.25}},
                                                     {"DPH o.x, a, b", {-6.25}},
                                                     {"DST o, a, b", {1, -10, 0.25, 1}},
                                                     {"EX2 o.x, a.y", {0.25}},
                                                     {"EXP o, 2.5.x", {4, 0.5, 5.656854F, 1}},
                                                     {"FLR o, -a", {-1, 2, -1, -4}},
                                                     {"FRC o, -a.z", {0.75, 0.75, 0.75, 0.75}},
                                                     {"LG2 o.x, a.w", {2}},
                                                     {"LIT o, {2, 3, 0, 2}", {1, 2, 9, 1}},
                                                     {"LIT o, {-2, 3, 0, 2}", {1, 0, 0, 1}},
                                                     {"LOG o, -b.y", {2, 1.25, 2.321928F, 1}},
                                                     {"MAD o, a, b, 1", {4, -9, 0.75, 5}},
                                                     {"MAX o, a, b", {3, 5, 0.25, 4}},
                                                     {"MIN o, a, b", {1, -2, -1, 1}},
                                                     {"MUL o, a.wzyx, 2", {8, 0.5, -4, 2}},
                                                     {"POW o.x, b.x, a.y", {1 / 9.0F}},
                                                     {"RCP o.x, a.y", {-0.5}},
                                                     {"RSQ o.x, -a.w", {0.5}},
                                                     {"SGE o, a, 1", {1, 0, 0, 1}},
                                                     {"SLT o, a, 1", {0, 1, 1, 0}},
                                                     {"SWZ o, a, -1, 0, -y, w", {-1, 0, 2, 4}},
                                                     {"XPD o.xyz, a, b", {0.75, 1.75, 11}},
                                                     {"TEMP t; MOV t, a; MOV t, t.yxwz; MOV o, t", {-2, 1, 4, 0.25}}};
    const auto check = [&](Stage stage, const char* output, const auto& cases) {
        for (const auto& [text, expected] : cases)
            expect_close(run_assembly(stage, std::string(start).append(output).append(text) + ";"), expected, text);
    };
    check(Stage::vertex, "position;", vertex);
    const std::pair<std::string, Floats> fragment[] = {{"CMP o, a, b, 7", {7, 5, 7, 7}},
                                                       {"LRP o.x, a.z, 8, 4", {5}},
                                                       {"MOV_SAT o.rgb, a.abgr", {1, 0.25, 0}},
                                                       {"SCS o.xy, a.x", {0.540302F, 0.841471F}},
                                                       {"SIN o.x, a.x", {0.841471F}},
                                                       {"COS o.x, a.x", {0.540302F}},
                                                       {"TXP o, a, texture[3], 2D", {0.25, -0.5, 3, 0}},
                                                       {"TXB o, a, texture, 1D", {1, 0, 0, 4}}};
    check(Stage::fragment, "color;", fragment);
}

TEST(Assembly, BindsState) {
    const std::pair<std::string, Floats> cases[] = {{"state.matrix.texture[1].invtrans.row[2]", {18, 22, 26, 30}},
                                                    {"state.material.back.shininess", {16, 0, 0, 1}},
                                                    {"state.light[1].spot.direction", {49, 50, 51, 54}},
                                                    {"state.light[0].attenuation", {26, 27, 28, 23}},
                                                    {"state.lightprod[1].diffuse", {16, 17, 18, 19}},
                                                    {"state.point.attenuation", {4, 5, 6, 1}},
                                                    {"program.local[2]", {8, 9, 10, 11}}};
    for (const auto& [text, expected] : cases)
        EXPECT_EQ(run_assembly(Stage::vertex, "MOV result.position, " + text + ";"), expected) << text;
}

TEST(Assembly, ClampsRelativeAddresses) {
    const auto element = [](const std::string& elements, float address) {
        PortValues inputs;
        inputs.set({Semantic::attribute, 1}, {address});
        return run_assembly(
            Stage::vertex,
            "PARAM p[] = {" + elements + "}; ADDRESS a; ARL a.x, vertex.attrib[1].x; MOV result.position, p[a.x + 2];",
            inputs);
    };
    EXPECT_EQ(element("program.env[2..5]", -0.5F), (Floats{12, 13, 14, 15}));
    EXPECT_EQ(element("program.env[2..5]", 1e9F), (Floats{20, 21, 22, 23}));
    EXPECT_EQ(element("7, state.matrix.mvp", 0), (Floats{1, 5, 9, 13}));
    EXPECT_EQ(element("7, state.matrix.mvp", -2), (Floats{7, 7, 7, 7}));
}

TEST(Assembly, AppliesOptions) {
    PortValues inputs;
    inputs.set({Semantic::conventional_attribute}, {1, 0, 0, 2});
    inputs.set({Semantic::varying, kFogSlot}, {-0.125F});
    EXPECT_EQ(run_assembly(Stage::vertex, "OPTION ARB_position_invariant;", inputs), (Floats{24, 27, 30, 33}));
    const float clear = std::exp(-0.5F);
    expect_close(run_assembly(Stage::fragment, "OPTION ARB_fog_exp; MOV result.color, 1;", inputs),
                 {clear, 1, 2 - clear, 1}, "fog");
}

TEST(Assembly, InvariantPositionsHaveTheBitsOfFixedFunction) {
    const Floats vertex{1e8F, -2e7F, -3e7F, 0.3F};
    PortValues inputs;
    inputs.set({Semantic::conventional_attribute}, {vertex[0], vertex[1], vertex[2], vertex[3]});
    std::vector<uint32_t> matrix(16);
    for (size_t i = 0; i < matrix.size(); ++i) matrix[i] = std::bit_cast<uint32_t>(static_cast<float>(i));
    const auto program = must_link({{Stage::vertex, "void main() { gl_Position = ftransform(); }"}});
    PortValues from_glsl = Machine(*program, Stage::vertex).run(inputs, matrix);
    const Floats from_assembly = run_assembly(Stage::vertex, "OPTION ARB_position_invariant;", inputs);
    for (int row = 0; row < 4; ++row) {
        float sum = 0;
        for (int column = 3; column >= 0; --column)
            sum = std::fma(static_cast<float>(4 * column + row), vertex[column], sum);
        EXPECT_EQ(from_glsl.get(kPosition, row), sum);
        EXPECT_EQ(from_assembly[row], sum);
    }
}

TEST(Assembly, SaysWhereTheErrorIs) {
    const AssemblyResult result = assemble(Stage::fragment, "!!ARBfp1.0\r\nMOV result.color, nothing;\nEND", {});
    EXPECT_EQ(result.log, "0:2(19): error: expected a declared name, found 'nothing'\n");
    EXPECT_EQ(result.error_position, 30);
}

TEST(Assembly, StoresOnlyTheParametersThatItReads) {
    const std::string text = "PARAM p[] = {program.env[0..4095]}; MAD result.color, p[4095], p[2], p[1];";
    const AssemblyResult result = assemble(Stage::fragment, "!!ARBfp1.0 " + text + " END", {});
    EXPECT_EQ(result.program->uniform_storage.size(), 3 * 4);
    EXPECT_EQ(result.program->state.size(), 2);
    EXPECT_EQ(run_assembly(Stage::fragment, text)[0], 16380 * 8 + 4);
}

TEST(Assembly, Counts) {
    const AssemblyResult result =
        assemble(Stage::fragment,
                 "!!ARBfp1.0 TEMP t, u; TEX t, fragment.color, texture, 2D; ADD t, t, 1; ADD t, t, 1; KIL t; END", {});
    const AssemblyCounts& counts = result.program->counts;
    EXPECT_EQ((std::array{counts.instructions, counts.texture_instructions, counts.texture_indirections,
                          counts.temporaries, counts.parameters, counts.attributes}),
              (std::array{4U, 2U, 2U, 2U, 1U, 1U}));
}

}  // namespace
}  // namespace rastrum::glsl::test
