// Shaders that strain a compiler, on a small stack. Each gives a program or a log that names the limit.
#include <pthread.h>

#include <functional>

#include "glsl/helpers.h"
#include "glsl/text/diagnostics.h"

namespace rastrum::glsl::test {
namespace {

void on_small_stack(std::function<void()> work) {
#ifdef __SANITIZE_ADDRESS__
    constexpr size_t kStackBytes = size_t{2} << 20;  // It pads each variable of a frame.
#else
    constexpr size_t kStackBytes = size_t{256} << 10;
#endif
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, kStackBytes);
    const auto start = [](void* argument) -> void* {
        (*static_cast<std::function<void()>*>(argument))();
        return nullptr;
    };
    pthread_t thread{};
    ASSERT_EQ(pthread_create(&thread, &attributes, start, &work), 0);
    pthread_join(thread, nullptr);
    pthread_attr_destroy(&attributes);
}

// Empty if the shader compiles, links and becomes machine code.
std::string strain(const std::string& declarations, const std::string& body) {
    std::string log;
    on_small_stack([&] {
        const LinkResult result = try_link(
            {{Stage::fragment, "uniform int n; out vec4 c;\n" + declarations +
                                   "\nvoid main() { float x = gl_FragCoord.x;\n" + body + "\nc = vec4(x); }"}});
        log = result.log;
        if (result.program) const Machine machine(*result.program, Stage::fragment);
    });
    return log;
}

struct Nesting {
    const char *open, *core, *close;
    bool is_expression;
};

constexpr Nesting kNestings[] = {
    {"(", "x", ")", true},
    {"- ", "x", "", true},
    {"abs(", "x", ")", true},
    {"float(", "x", ")", true},
    {"same(", "x", ")", true},
    {"x + (", "x", ")", true},
    {"x = ", "1.0", "", true},
    {"x > 1.0 ? same(x) : ", "x", "", true},
    {"table[int(", "x", ")]", true},
    {"", "vec2(x)", ".yx", false},
    {"float[int(", "1", ")](1.0)[0]", true},
    {"{", "x += 1.0;", "}", false},
    {"if (x > 1.0) ", "x += 1.0;", "", false},
    {"if (x > 1.0) x = 2.0; else if (x > 3.0) {", "x += 1.0;", "}", false},
    {"for (int i = 0; i < 2; ++i) { if (x > 1.0) continue;", "x += 1.0;", "}", false},
    {"do { if (x > 1.0) continue;", "x += 1.0;", "} while (x < 9.0);", false},
    {"switch (n) { case 0: break; default:", "x += 1.0;", "}", false},
};

std::string strain_nested(const Nesting& nesting, size_t depth) {
    const std::string text = repeated(nesting.open, depth) + nesting.core + repeated(nesting.close, depth);
    return strain("uniform float table[4]; float same(float a) { return a; }",
                  nesting.is_expression ? "x = " + text + ";" : text + ";");
}

TEST(Limits, NestingIsRefusedBeforeTheStackEnds) {
    for (const Nesting& nesting : kNestings) {
        EXPECT_TRUE(mentions(strain_nested(nesting, 10'000), "nested more than")) << nesting.open;
        size_t depth = kMaxNesting;
        while (depth > 1 && !strain_nested(nesting, depth).empty()) --depth;
        EXPECT_GE(depth, 30U) << nesting.open;
    }
}

TEST(Limits, CallsAreRefusedBeforeTheStackEnds) {
    const auto chain = [](uint32_t length, const std::string& call) {
        std::string text = "float f0(float x) { return x; }\n";
        for (uint32_t i = 1; i <= length; ++i)
            text += join("float f", i, "(float x) { ", call, " f", i - 1, "(x); return x; }\n");
        return strain(text, join("x = f", length, "(x);"));
    };
    for (const char* call : {"x =", "while (x > 1.0) if (x > 2.0) return"}) {
        EXPECT_TRUE(mentions(chain(5000, call), "nested more than"));
        uint32_t length = kMaxInlinedNesting / 4;
        while (length > 1 && !chain(length, call).empty()) --length;
        EXPECT_GE(length, 20U);
    }
}

TEST(Limits, OtherNestingIsRefused) {
    EXPECT_TRUE(mentions(strain("#if " + repeated("(", 10'000), ""), "nested more than"));
    EXPECT_TRUE(
        mentions(strain("#define f(x) x\n" + repeated("f(", 100) + repeated(")", 100), ""), "nested more than"));
    std::string structures = "struct S0 { int a; };";
    for (int i = 1; i < 100; ++i) structures += join("struct S", i, " { S", i - 1, " a; };");
    EXPECT_TRUE(mentions(strain(structures, ""), "nested more than"));
}

TEST(Limits, LongChainsAreNotNesting) {
    EXPECT_EQ(strain("", "x = x" + repeated(" + x", 5000) + ";"), "");
    EXPECT_EQ(strain("", repeated("if (x > 1.0) x = 2.0; else ", 1000) + "x = 3.0;"), "");
    std::string macros = "#define M0 1.0\n";
    for (int i = 1; i <= 5000; ++i) macros += join("#define M", i, " M", i - 1, "\n");
    EXPECT_EQ(strain(macros, "x = M5000;"), "");
}

TEST(Limits, ExponentialGrowthIsRefused) {
    std::string macros = "#define M0 0.0\n", functions = "float f0(float x) { return sin(x); }\n";
    for (int i = 1; i <= 40; ++i) {
        macros += join("#define M", i, " (M", i - 1, " + M", i - 1, ")\n");
        functions += join("float f", i, "(float x) { return f", i - 1, "(f", i - 1, "(x)); }\n");
    }
    EXPECT_TRUE(mentions(strain(macros, "x = M40;"), "macros expand to more than"));
    EXPECT_TRUE(mentions(strain(functions, "if (n != 0) x = f40(x);"), "once its calls are inlined"));
}

TEST(Limits, HugeDataIsRefused) {
    EXPECT_TRUE(mentions(strain("", "float a[100000000];"), "more than 65536 components"));
    EXPECT_TRUE(mentions(strain("mat4 a[];", "a[60000][0][0] = x;"), "at most 4096 elements"));
    EXPECT_TRUE(mentions(strain("", "float a[60000], b[60000];" + repeated("a = b;", 100)), "operations"));
    EXPECT_TRUE(mentions(strain("", "float a[60000], b[60000], d[60000]; x = a[n] + b[n] + d[n];"), "operations"));
    EXPECT_TRUE(mentions(strain("uniform vec4 u[5000];", "x = u[n].x;"), "uniform components"));
    EXPECT_TRUE(mentions(strain("int " + repeated("a", 50000) + ";", ""), "a name has more than"));
    EXPECT_EQ(strain("in float unfed[60000];", repeated("x += unfed[n];", 1000)), "");
    EXPECT_EQ(strain("", "float a[60000]; a[n] = x; x = a[n + 1];"), "");
}

}  // namespace
}  // namespace rastrum::glsl::test
