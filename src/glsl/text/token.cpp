#include "glsl/text/token.h"

namespace rastrum::glsl {

int precedence(Tok kind) {
    switch (kind) {
        case Tok::logical_or: return 1;
        case Tok::logical_xor: return 2;
        case Tok::logical_and: return 3;
        case Tok::bit_or: return 4;
        case Tok::bit_xor: return 5;
        case Tok::bit_and: return 6;
        case Tok::equal:
        case Tok::not_equal: return 7;
        case Tok::less:
        case Tok::greater:
        case Tok::less_equal:
        case Tok::greater_equal: return 8;
        case Tok::shift_left:
        case Tok::shift_right: return 9;
        case Tok::plus:
        case Tok::minus: return 10;
        case Tok::star:
        case Tok::slash:
        case Tok::percent: return 11;
        default: return 0;
    }
}

void append(std::string& message, const Token& token) {
    if (token.kind == Tok::end || token.kind == Tok::newline) {
        message += "the end of the text";
    } else {
        append(message, Quoted{token.text});
    }
}

}  // namespace rastrum::glsl
