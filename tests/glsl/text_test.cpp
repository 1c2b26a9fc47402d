// The lexer, the preprocessor and the form of diagnostics.
#include <bit>
#include <cfenv>
#include <limits>

#include "glsl/helpers.h"
#include "glsl/text/characters.h"
#include "glsl/text/preprocessor.h"

namespace rastrum::glsl::test {
namespace {

std::string preprocess(std::string_view text) {
    Arena arena;
    Names names(arena);
    Language language;
    const Options options;
    std::string result;
    try {
        Preprocessor preprocessor(text, options, language, arena, names, result);
        for (Token token = preprocessor.next(); token.kind != Tok::end; token = preprocessor.next()) {
            result += join(result.empty() ? "" : " ", token.text);
        }
    } catch (const Failure& failure) {
        return failure.line;
    }
    return result;
}

TEST(Preprocessor, ExpandsMacrosAsCDoes) {
    EXPECT_EQ(preprocess("#define f(a, b) a + b\nf((1, 2),\n f(3, 4)) f"), "( 1 , 2 ) + 3 + 4 f");
    EXPECT_EQ(preprocess("#define a b\n#define b a x\na"), "a x");
    EXPECT_EQ(preprocess("#define g f\n#define f(x) x g\ng(1)(2)"), "1 f ( 2 )");
    EXPECT_EQ(preprocess("#define f (x) x\nf"), "( x ) x");
    EXPECT_EQ(preprocess("#define id(x) x\n#define a id(a)\nid(a)"), "a");
}

TEST(Preprocessor, PastesTokens) {
    EXPECT_EQ(preprocess("#define n 2\n#define cat(a, b) a ## b\ncat(vec, n) cat(, n) cat(x, ) cat(+, =)"),
              "vecn 2 x +=");
    EXPECT_TRUE(mentions(preprocess("#define cat(a, b) a ## b\ncat(/, *)"), "does not give one token"));
}

TEST(Preprocessor, ChoosesGroups) {
    EXPECT_EQ(
        preprocess(
            "#if 0\n#if ?\n#else\n@\n#endif\n#elif defined(A) || 2 * 3 == 6\nyes\n#elif 1 / 0\n#else\nno\n#endif"),
        "yes");
    EXPECT_EQ(preprocess("#if 0 && 1 / 0 || -1 >> 1 < 0\nyes\n#endif"), "yes");
    EXPECT_TRUE(mentions(preprocess("#version 100\n#if MISSING\n#endif"), "is not a macro"));
    EXPECT_TRUE(mentions(preprocess("\n#ifdef A"), "0:2(2): error: this #if has no #endif"));
}

TEST(Preprocessor, CountsLines) {
    EXPECT_EQ(preprocess("/*\n*/ __LINE__ a\\\nb\r\n__LINE__\r__LINE__"), "2 ab 4 5");
    EXPECT_EQ(preprocess("#line 10 3\n__LINE__ __FILE__"), "11 3");
    EXPECT_EQ(preprocess("#version 330\n#line 10\n__LINE__ __VERSION__"), "10 330");
}

TEST(Preprocessor, OffersOnlyWhatTheCallerDoes) {
    const std::string text = "#extension GL_ARB_shader_bit_encoding : require\nint i = floatBitsToInt(1.0);";
    EXPECT_EQ(log_of(text), "");
    EXPECT_TRUE(mentions(log_of(text, Stage::fragment, {.extensions = 0}), "error: extension"));
    EXPECT_TRUE(mentions(log_of("#version 330", Stage::vertex, {.max_version = 120}), "the highest is GLSL 1.20"));
    EXPECT_TRUE(mentions(log_of("#version 460"), "the highest is GLSL 3.30"));
    const CompileResult unknown = compile(Stage::vertex, "#extension GL_NO_such : enable\n", {});
    EXPECT_TRUE(unknown.shader);
    EXPECT_EQ(unknown.log, "0:1(1): warning: extension 'GL_NO_such' is not supported\n");
}

TEST(Text, CompilesAsPeopleSaveIt) {
    using namespace std::string_literals;
    for (const std::string& text : {"\xef\xbb\xbf#version 330\r\n#define A 1 \\\r\n + 2\r\nint a = A;\r\n"s,
                                    "// caf\xc3\xa9\n/* \xe2\x82\xac */ int a; // end"s,
                                    "\t#  version 120\n#if 1\nint a;\n#endif"s, "int a;\0"s}) {
        EXPECT_EQ(log_of(text), "") << text;
    }
}

TEST(Text, ErrorsNameTheirPlaceAndCause) {
    EXPECT_EQ(log_of("void main() {\r\n  float a = b;\n}"), "0:2(13): error: 'b' is not declared\n");
    EXPECT_EQ(log_of("int caf\xc3\xa9;"), "0:1(8): error: the character '\\xc3' is allowed only in comments\n");
    EXPECT_EQ(log_of("vec2 v = vec2(1) + vec3(1);"), "0:1(18): error: operator + cannot take 'vec2' and 'vec3'\n");
    EXPECT_EQ(log_of("float f = dot(1.0, vec2(1));"), "0:1(11): error: no overload of 'dot' takes '(float, vec2)'\n");
    EXPECT_EQ(log_of("uint u;"), "0:1(1): error: 'uint' needs GLSL 1.30 or GLSL ES 3.00\n");
}

TEST(Text, FloatsSaturate) {
    constexpr float kInfinity = std::numeric_limits<float>::infinity();
    EXPECT_EQ(parse_float("1e39"), kInfinity);
    EXPECT_EQ(parse_float("0.001e+99999999999999999999999"), kInfinity);
    EXPECT_EQ(parse_float("1" + repeated("0", 50) + ".e-2"), kInfinity);
    EXPECT_EQ(parse_float("1000e-60"), 0.0F);
    EXPECT_EQ(parse_float("1e-40"), 1e-40F);
    EXPECT_EQ(parse_float("1.e"), std::nullopt);
}

TEST(Text, ConstantsIgnoreTheCallersRoundingMode) {
    std::fesetround(FE_TOWARDZERO);
    const LinkResult result =
        try_link({{Stage::vertex, "uniform vec2 u = vec2(0.1, 1.0 / 3.0); void main() { gl_Position.xy = u; }"}});
    std::fesetround(FE_TONEAREST);
    EXPECT_EQ(result.program->uniform_storage, (std::vector<uint32_t>{0x3dcccccd, 0x3eaaaaab}));
}

}  // namespace
}  // namespace rastrum::glsl::test
