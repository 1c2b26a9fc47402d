#include "glsl/random_shader.h"

#include <array>
#include <random>
#include <span>
#include <string_view>

namespace rastrum::glsl::test {
namespace {

// A grammar. $ and a letter is a rule: F float, I int, B bool, V vec4, M mat2, S statement, L loop body, K subscript,
// D digit, C call. The first `leaves` choices of a rule lead to no further depth.
struct Rule {
    char name;
    size_t leaves;
    std::span<const std::string_view> choices;
};

constexpr std::string_view kFloatRule[] = {"f",
                                           "g",
                                           "v.y",
                                           "seed.x",
                                           "$D.5",
                                           "s.f",
                                           "($F + $F)",
                                           "($F - $F)",
                                           "($F * $F)",
                                           "($F / $F)",
                                           "(- $F)",
                                           "float($I)",
                                           "float($B)",
                                           "sin($F)",
                                           "abs($F)",
                                           "fract($F)",
                                           "sqrt($F)",
                                           "atan($F, $F)",
                                           "min($F, $F)",
                                           "mix($F, $F, $F)",
                                           "dot($V, $V)",
                                           "$V[$K]",
                                           "($B ? $F : $F)",
                                           "small[$K]",
                                           "large[$K]",
                                           "table[$K]",
                                           "(f += $F)",
                                           "m[$K & 1].y",
                                           "$C"};
constexpr std::string_view kIntRule[] = {"i",
                                         "j",
                                         "$D",
                                         "int(seed.y)",
                                         "($I + $I)",
                                         "($I * $I)",
                                         "($I / $I)",
                                         "($I % $I)",
                                         "($I ^ $I)",
                                         "($I >> $D)",
                                         "(~$I)",
                                         "int($F)",
                                         "int(uint($I) / 3u)",
                                         "clamp($I, -9, 9)",
                                         "($B ? $I : $I)",
                                         "(j++)",
                                         "(--i)"};
constexpr std::string_view kBoolRule[] = {
    "b",          "true",  "s.b",        "(seed.z > 0.0)",        "($F < $F)", "($I >= $I)", "($B && $B)", "($B || $B)",
    "($B ^^ $B)", "(!$B)", "($V == $V)", "any(lessThan($V, $V))", "isnan($F)", "(b = $B)"};
constexpr std::string_view kVectorRule[] = {
    "v",         "seed",          "s.v",       "vec4($F)", "vec4($F, $I, $B, $F)",        "$V.wzxx", "($V + $V)",
    "($V * $F)", "normalize($V)", "floor($V)", "vec4($M)", "vec4($M * $V.xy, $V.zw * $M)"};
constexpr std::string_view kMatrixRule[] = {"m", "mat2(seed)", "mat2($V)", "($M * $M)", "transpose($M)", "inverse($M)"};
constexpr std::string_view kStatementRule[] = {
    "f += 1.0;",
    "i ^= j + 1;",
    "b = !b;",
    "f = $F;",
    "g -= $F;",
    "i = $I;",
    "j += $I;",
    "b = $B;",
    "v = $V;",
    "v.zx += $V.xy;",
    "v[$K] = $F;",
    "m *= $M;",
    "s = S($F, $B, $V);",
    "small[$K] = $F;",
    "large[$K] += $F;",
    "{ float f = $F; $S g += f; }",
    "{ $S $S $S }",
    "if ($B) { $S }",
    "if ($B) { $S } else { $S }",
    "if ($B) { $S } else if ($B) { $S } else if ($B) { $S }",
    "if ($B) return $F;",
    "for (int k = 0; k < $D; ++k) { small[k] += f; $L }",
    "for (int k = $I & 7; k > 0; k -= 2) { $L }",
    "{ int n = $I & 3; do { $L } while (n-- > 0); }",
    "switch ($I & 3) { case 0: $S case 2: $S break; default: $S if ($B) break; case 3: $S }"};
constexpr std::string_view kLoopRule[] = {"$S", "$S if ($B) break; $S", "$S if ($B) continue; $S"};
constexpr std::string_view kSubscriptRule[] = {"i", "j", "(i + $I)"};
constexpr std::string_view kDigitRule[] = {"0", "1", "2", "3", "5"};

constexpr Rule kRules[] = {{'F', 6, kFloatRule},  {'I', 4, kIntRule},       {'B', 4, kBoolRule},
                           {'V', 3, kVectorRule}, {'M', 2, kMatrixRule},    {'S', 3, kStatementRule},
                           {'L', 1, kLoopRule},   {'K', 2, kSubscriptRule}, {'D', 5, kDigitRule}};

constexpr std::string_view kGlobals = R"(
struct S { float f; bool b; vec4 v; };
const float table[18] = float[](1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18);
float g = 0.5, large[70];
)";

constexpr std::string_view kFunctionBody = R"((float f, inout vec4 v, int i) {
    int j = 1; bool b = f > 1.0; mat2 m = mat2(v); S s = S(f, b, v); float small[6] = float[](f, 1, 2, 3, 4, 5);
    $S $S $S $S
    v += s.v + vec4(m);
    return f + float(i + j) + float(b) + small[2];
}
)";

class ShaderWriter {
public:
    explicit ShaderWriter(uint32_t seed) : random_(seed) {}

    std::string write() {
        text_ = kGlobals;
        for (; functions_ < 3; ++functions_) {
            text_ += "float f" + std::to_string(functions_);
            expand(kFunctionBody, 4);
        }
        return text_ +
               "void main() { vec4 v = seed; float r = f2(seed.w, v, int(seed.x)); gl_Position = vec4(r, v.xy + v.zw, "
               "g + large[3]); }";
    }

private:
    void expand(std::string_view pattern, int depth) {
        for (size_t i = 0; i < pattern.size(); ++i) {
            if (pattern[i] == '$') {
                apply(pattern[++i], depth);
            } else {
                text_ += pattern[i];
            }
        }
    }

    void apply(char name, int depth) {
        if (name == 'C')
            return expand(functions_ == 0 ? "g" : "f" + std::to_string(random_() % functions_) + "($F, v, $I)", depth);
        for (const Rule& rule : kRules) {
            if (rule.name == name)
                expand(rule.choices[random_() % (depth > 0 ? rule.choices.size() : rule.leaves)], depth - 1);
        }
    }

    std::mt19937 random_;
    std::string text_;
    uint32_t functions_ = 0;
};

}  // namespace

std::string random_shader(uint32_t seed) { return ShaderWriter(seed).write(); }

}  // namespace rastrum::glsl::test
