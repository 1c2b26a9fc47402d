// Shaders that strain a compiler, as code generators produce them.
#include <algorithm>
#include <random>

#include "robustness/harness.h"

namespace {

constexpr double kQuickSeconds = 5;

void draw_one_pixel() {
    clear(kBlue);
    glViewport(0, 0, 1, 1);
    draw_quad();
}

// The shader must be refused with a message, or draw green, or report that memory ran out.
// `body` sets `green`; the uniform `zero` is 0.
void require_quick_answer(const std::string& declarations, const std::string& body) {
    cap_address_space();
    const Context context;
    const double start = wall_seconds();
    step("compiling and linking");
    const Build build =
        try_build("uniform int zero;\nout vec4 color;\n" + declarations + "\nvoid main() {\nfloat green = 1.0;\n" +
                  body + "\ncolor = vec4(0.0, green, 0.0, 1.0);\n}");
    if (build.program) {
        step("drawing");
        glUseProgram(build.program);
        draw_one_pixel();
        const Image image = read_target();
        const bool out_of_memory = std::ranges::count(take_errors(), GL_OUT_OF_MEMORY) > 0;
        if (!out_of_memory) require_pixel(image, 0, 0, kGreen);
        note(out_of_memory ? "out of memory at the draw" : "accepted");
    } else {
        require(!build.log.empty(), "rejected with an empty log");
        allow_errors({GL_OUT_OF_MEMORY});
        note("rejected: " + build.log);
    }
    const double taken = wall_seconds() - start;
    require(taken <= kQuickSeconds, format("took %.1f s to answer", taken));
    step("drawing afterwards");
    context.prove_alive();
}

void nested_parentheses() {
    constexpr size_t kDepth = 100'000;
    require_quick_answer("", "green = " + std::string(kDepth, '(') + "1.0" + std::string(kDepth, ')') + ";");
}

void exponential_macro() {
    std::string macros = "#define M0 0.0\n";
    for (int i = 1; i <= 40; ++i) macros += format("#define M%d (M%d + M%d)\n", i, i - 1, i - 1);
    require_quick_answer(macros, "green += M40;");
}

// The call is never reached, so a driver that does not inline has nothing slow to run.
void exponential_inlining() {
    std::string functions = "float f0(float x) { return sin(x) + 0.5; }\n";
    for (int i = 1; i <= 40; ++i) functions += format("float f%d(float x) { return f%d(f%d(x)); }\n", i, i - 1, i - 1);
    require_quick_answer(functions, "if (zero != 0) green = f40(gl_FragCoord.x);");
}

void huge_array() {
    require_quick_answer("", R"(
    float values[100000000];
    values[zero + 99999999] = 1.0;
    green = values[99999999 - zero];)");
}

struct Generated {
    std::string source;
    Color expected;
};

// Integer statements that all feed the result, one in eight behind a branch.
Generated generate_shader(int statements, unsigned seed) {
    std::mt19937 random(seed);
    std::array<uint32_t, 8> v{};
    std::string source = "out vec4 color;\nvoid main() {\n";
    for (uint32_t i = 0; i < v.size(); ++i) {
        v[i] = i;
        source += format("uint v%u = uint(gl_FragCoord.x) + %uu;\n", i, i);
    }
    for (int i = 0; i < statements; ++i) {
        const int to = i % 8, from = (i + 7) % 8, shift = 1 + random() % 15;
        const uint32_t key = random() >> 1;
        const bool branch = random() % 8 == 0;
        if (branch) source += format("if ((v%d & 4u) != 0u) ", from);
        source += format("v%d += (v%d >> %d) ^ %uu;\n", to, from, shift, key);
        if (!branch || v[from] & 4) v[to] += (v[from] >> shift) ^ key;
    }
    source += "color = vec4((uvec4(v0, v1, v2, v3) ^ uvec4(v4, v5, v6, v7)) & 255u) / 255.0;\n}";
    Color expected{};
    for (int i = 0; i < 4; ++i) expected[i] = v[i] ^ v[i + 4];
    return {source, expected};
}

// CPU time, which a busy machine disturbs less than wall time.
double time_to_first_pixel(int statements, unsigned seed) {
    const Generated shader = generate_shader(statements, seed);
    const double start = cpu_seconds();
    use_program(shader.source);
    draw_one_pixel();
    require_pixel(read_target(), 0, 0, shader.expected);
    return cpu_seconds() - start;
}

void compile_time_scaling() {
    const Context context;
    context.prove_alive();  // Pays the compiler's start-up cost.
    step("compiling 2,000 statements");
    std::array<double, 3> times{};
    for (unsigned seed = 0; seed < times.size(); ++seed) times[seed] = time_to_first_pixel(2'000, seed);
    std::ranges::sort(times);
    const double small = times[1];
    step(format("compiling 20,000 statements (2,000 took %.2f s)", small));
    const double large = time_to_first_pixel(20'000, times.size());
    const std::string summary = format("%.3f s, then %.3f s: %.1fx", small, large, large / small);
    require(large <= 20 * small, summary);
    note(summary);
    context.prove_alive();
}

}  // namespace

std::vector<Case> limit_cases() {
    return {
        {"nested-parentheses", nested_parentheses},     {"exponential-macro", exponential_macro},
        {"exponential-inlining", exponential_inlining}, {"huge-array", huge_array},
        {"compile-time-scaling", compile_time_scaling},
    };
}
