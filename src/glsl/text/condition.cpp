#include "glsl/text/condition.h"

#include "glsl/text/characters.h"

namespace rastrum::glsl {
namespace {

// Sums and products wrap. The divisor is not 0.
int64_t apply_directive_operator(Tok op, int64_t a, int64_t b) {
    const auto x = static_cast<uint64_t>(a), y = static_cast<uint64_t>(b);
    switch (op) {
        case Tok::logical_or: return a != 0 || b != 0;
        case Tok::logical_and: return a != 0 && b != 0;
        case Tok::bit_or: return a | b;
        case Tok::bit_xor: return a ^ b;
        case Tok::bit_and: return a & b;
        case Tok::equal: return a == b;
        case Tok::not_equal: return a != b;
        case Tok::less: return a < b;
        case Tok::greater: return a > b;
        case Tok::less_equal: return a <= b;
        case Tok::greater_equal: return a >= b;
        case Tok::shift_left: return x << (y & 63);
        case Tok::shift_right: return a >> (y & 63);
        case Tok::plus: return x + y;
        case Tok::minus: return x - y;
        case Tok::star: return x * y;
        case Tok::slash: return b == -1 ? 0 - x : a / b;
        default: return b == -1 ? 0 : a % b;
    }
}

}  // namespace

void DirectiveExpression::expect_end() const {
    if (!at_end()) fail(tokens_[0].at, "unexpected ", tokens_[0], " after the directive's expression");
}

Token DirectiveExpression::take() {
    if (at_end()) fail(at_, "the directive's expression is incomplete");
    const Token token = tokens_[0];
    tokens_ = tokens_.subspan(1);
    return token;
}

int64_t DirectiveExpression::binary(int lowest, bool live) {
    const Nested nested(depth_, kMaxNesting, at_, "expressions");
    int64_t left = unary(live);
    while (!at_end() && precedence(tokens_[0].kind) >= lowest && tokens_[0].kind != Tok::logical_xor) {
        const Tok op = take().kind;
        const bool decided = (op == Tok::logical_and && left == 0) || (op == Tok::logical_or && left != 0);
        const int64_t right = binary(precedence(op) + 1, live && !decided);
        const bool by_zero = (op == Tok::slash || op == Tok::percent) && right == 0;
        if (by_zero && live) fail(at_, "division by zero in a directive");
        left = by_zero ? 0 : apply_directive_operator(op, left, right);
    }
    return left;
}

int64_t DirectiveExpression::unary(bool live) {
    constexpr int kOperandOnly = 100;
    const Token token = take();
    switch (token.kind) {
        case Tok::plus: return binary(kOperandOnly, live);
        case Tok::minus: return apply_directive_operator(Tok::minus, 0, binary(kOperandOnly, live));
        case Tok::tilde: return ~binary(kOperandOnly, live);
        case Tok::bang: return binary(kOperandOnly, live) == 0;
        case Tok::identifier:
            if (es_ && live) fail(token.at, token, " is not a macro, which GLSL ES requires here");
            return 0;
        case Tok::left_paren: {
            const int64_t value = binary(1, live);
            if (take().kind != Tok::right_paren) fail(token.at, "this '(' is not closed");
            return value;
        }
        default: break;
    }
    const auto value = parse_integer(token.text);
    if (!value) fail(token.at, "expected an integer, found ", token);
    return *value;
}

}  // namespace rastrum::glsl
