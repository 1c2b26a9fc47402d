// The integer expressions of #if and #line.
#pragma once

#include <cstdint>
#include <span>

#include "glsl/text/token.h"

namespace rastrum::glsl {

class DirectiveExpression {
public:
    // `tokens` are already expanded. GLSL ES forbids names that are no macros; elsewhere they are 0.
    DirectiveExpression(std::span<const Token> tokens, Location at, bool es) : tokens_(tokens), at_(at), es_(es) {}

    int64_t evaluate() { return binary(1, true); }
    bool at_end() const { return tokens_.empty(); }
    void expect_end() const;

private:
    // The right of && and || may be parsed without being `live`, and then has no errors of value.
    int64_t binary(int lowest, bool live);
    int64_t unary(bool live);
    Token take();

    std::span<const Token> tokens_;
    Location at_;
    bool es_;
    uint32_t depth_ = 0;
};

}  // namespace rastrum::glsl
