#pragma once

#include <cstdint>
#include <string_view>

#include "glsl/text/diagnostics.h"
#include "glsl/text/names.h"

namespace rastrum::glsl {

// clang-format off
enum class Tok : uint8_t {
    end, newline, identifier, number, stray, hash, paste,
    left_paren, right_paren, left_bracket, right_bracket, left_brace, right_brace,
    dot, comma, colon, semicolon, question, bang, tilde, increment, decrement,
    less, greater, less_equal, greater_equal, equal, not_equal, logical_and, logical_or, logical_xor,
    // Each operator's assignment lies kAssignmentDistance after it.
    plus, minus, star, slash, percent, shift_left, shift_right, bit_and, bit_or, bit_xor,
    plus_assign, minus_assign, star_assign, slash_assign, percent_assign, shift_left_assign, shift_right_assign,
    and_assign, or_assign, xor_assign, assign,
    // The preprocessor leaves keywords as identifiers.
    type_name, kw_struct, kw_precision, kw_true, kw_false, kw_if, kw_else, kw_switch, kw_case, kw_default,
    kw_for, kw_while, kw_do, kw_break, kw_continue, kw_return, kw_discard,
    // Qualifiers.
    kw_invariant, kw_smooth, kw_flat, kw_noperspective, kw_layout, kw_centroid, kw_const, kw_attribute, kw_varying,
    kw_uniform, kw_in, kw_out, kw_inout, kw_lowp, kw_mediump, kw_highp,
};
// clang-format on

inline constexpr int kAssignmentDistance = static_cast<int>(Tok::plus_assign) - static_cast<int>(Tok::plus);

constexpr bool is_assignment(Tok kind) { return kind >= Tok::plus_assign && kind <= Tok::assign; }
constexpr bool is_qualifier(Tok kind) { return kind >= Tok::kw_invariant; }
constexpr Tok operator_of(Tok assignment) {
    return static_cast<Tok>(static_cast<int>(assignment) - kAssignmentDistance);
}

// How tightly a binary operator binds, from 1. Other tokens give 0.
int precedence(Tok kind);

struct Token {
    Tok kind = Tok::end;
    bool follows_space = false;
    bool painted = false;  // It names a macro that was being expanded, so it never expands.
    Location at;
    std::string_view text;
    Name* name = nullptr;  // Of an identifier or a keyword.
};

void append(std::string& message, const Token& token);

}  // namespace rastrum::glsl
