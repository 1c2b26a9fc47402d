#include "glsl/helpers.h"
#include "glsl/random_shader.h"
#include "ir/back_ends.h"

#include <bit>

namespace rastrum::glsl::test {
namespace {

constexpr uint32_t kRandomTests = 4;

float seed_value(size_t lane, size_t component) {
    return static_cast<float>((lane * 7 + component * 5) % 23) * 0.25F - 2;
}

PortValues run_random(const std::string& seed_declaration, const std::string& text, BackEnd back_end) {
    const auto program = must_link({{Stage::vertex, seed_declaration + text}});
    PortValues inputs;
    for (uint8_t i = 0; i < 4; ++i) {
        for (size_t lane = 0; lane < ir::kLaneGroup; ++lane)
            inputs[{Semantic::attribute, 0, i}][lane] = std::bit_cast<uint32_t>(seed_value(lane, i));
    }
    return Machine(*program, Stage::vertex, back_end).run(inputs, program->uniform_storage);
}

class RandomShaders : public testing::TestWithParam<uint32_t> {};

// A lane must also get the same when it is alone: as uniforms make every branch a jump, and as constants fold them
// away.
TEST_P(RandomShaders, GiveTheSameBitsEveryWay) {
    for (uint32_t seed = GetParam(); seed < rastrum::test::seed_count(200); seed += kRandomTests) {
        const std::string text = random_shader(seed);
        PortValues expected = run_random("in vec4 seed;", text, BackEnd::plain_interpreter);
        ASSERT_TRUE(run_random("in vec4 seed;", text, BackEnd::optimised) == expected) << "seed " << seed << text;
        const size_t lane = seed % ir::kLaneGroup;
        std::string declaration = seed % 3 == 0 ? "const vec4 seed = vec4(" : "uniform vec4 seed = vec4(";
        for (size_t i = 0; i < 4; ++i) declaration += std::to_string(seed_value(lane, i)) + (i < 3 ? ", " : ");");
        PortValues alone = run_random(declaration, text, BackEnd::optimised);
        for (uint8_t i = 0; i < 4; ++i) {
            const Port port{Semantic::position, 0, i};
            ASSERT_EQ(alone[port][0], expected[port][lane]) << "seed " << seed << ": " << declaration << text;
        }
    }
}

INSTANTIATE_TEST_SUITE_P(Seeds, RandomShaders, testing::Range(0U, kRandomTests));

}  // namespace
}  // namespace rastrum::glsl::test
