#include "glsl/text/lexer.h"

#include <utility>

#include "glsl/text/characters.h"

namespace rastrum::glsl {
namespace {

// CR, LF, or both in either order.
size_t line_end_size(std::string_view text) {
    if (text.empty() || !is_line_end(text[0])) return 0;
    return text.size() > 1 && is_line_end(text[1]) && text[1] != text[0] ? 2 : 1;
}

// Joins the lines that end in a backslash. Their line ends move to the end of the joined line, to keep the count.
std::string splice_lines(std::string_view text) {
    std::string result;
    size_t owed = 0;
    while (!text.empty()) {
        if (const size_t joined = text[0] == '\\' ? line_end_size(text.substr(1)) : 0) {
            text.remove_prefix(1 + joined);
            ++owed;
        } else if (const size_t ended = line_end_size(text)) {
            text.remove_prefix(ended);
            result.append(1 + std::exchange(owed, 0), '\n');
        } else {
            result += text[0];
            text.remove_prefix(1);
        }
    }
    return result;
}

}  // namespace

Lexer::Lexer(std::string_view text, Names& names) : names_(names), text_(text) {
    if (text_.starts_with(kByteOrderMark)) text_.remove_prefix(kByteOrderMark.size());
    // Programs often count a string's terminator in its length.
    while (text_.ends_with('\0')) text_.remove_suffix(1);
    if (text_.find('\\') != std::string_view::npos) text_ = spliced_ = splice_lines(text_);
}

Token Lexer::next() {
    const size_t before_space = position_;
    skip_space();
    const size_t start = position_;
    Token token{.follows_space = start != before_space, .at = here()};
    token.kind = scan();
    token.text = {text_.data() + start, position_ - start};
    if (token.kind == Tok::identifier) {
        if (token.text.size() > kMaxNameLength) fail(token.at, "a name has more than ", kMaxNameLength, " characters");
        token.name = names_.intern(token.text);
    }
    return token;
}

bool Lexer::take(char c) {
    if (peek() != c) return false;
    ++position_;
    return true;
}

void Lexer::take_line_end() {
    position_ += line_end_size(text_.substr(position_));
    line_start_ = position_;
    ++line_;
}

void Lexer::skip_space() {
    for (;;) {
        if (is_blank(peek())) {
            ++position_;
        } else if (peek() == '/' && peek(1) == '/') {
            while (position_ < text_.size() && !is_line_end(peek())) ++position_;
        } else if (peek() == '/' && peek(1) == '*') {
            skip_block_comment();
        } else {
            return;
        }
    }
}

void Lexer::skip_block_comment() {
    const Location start = here();
    position_ += 2;
    while (peek() != '*' || peek(1) != '/') {
        if (position_ >= text_.size()) fail(start, "this comment never ends");
        if (is_line_end(peek())) {
            take_line_end();
        } else {
            ++position_;
        }
    }
    position_ += 2;
}

Tok Lexer::scan() {
    if (position_ >= text_.size()) return Tok::end;
    const char c = peek();
    if (is_letter(c)) {
        while (is_letter(peek()) || is_digit(peek())) ++position_;
        return Tok::identifier;
    }
    if (is_digit(c) || (c == '.' && is_digit(peek(1)))) return scan_number();
    if (!is_line_end(c)) return scan_punctuator();
    take_line_end();
    return Tok::newline;
}

Tok Lexer::scan_number() {
    const bool hexadecimal = peek() == '0' && (peek(1) == 'x' || peek(1) == 'X');
    while (is_letter(peek()) || is_digit(peek()) || peek() == '.') {
        const bool exponent = !hexadecimal && (peek() == 'e' || peek() == 'E');
        position_ += exponent && (peek(1) == '+' || peek(1) == '-') ? 2 : 1;
    }
    return Tok::number;
}

Tok Lexer::or_assignment(Tok kind) {
    return take('=') ? static_cast<Tok>(static_cast<int>(kind) + kAssignmentDistance) : kind;
}

Tok Lexer::scan_punctuator() {
    switch (text_[position_++]) {
        case '(': return Tok::left_paren;
        case ')': return Tok::right_paren;
        case '[': return Tok::left_bracket;
        case ']': return Tok::right_bracket;
        case '{': return Tok::left_brace;
        case '}': return Tok::right_brace;
        case '.': return Tok::dot;
        case ',': return Tok::comma;
        case ':': return Tok::colon;
        case ';': return Tok::semicolon;
        case '?': return Tok::question;
        case '~': return Tok::tilde;
        case '#': return take('#') ? Tok::paste : Tok::hash;
        case '!': return take('=') ? Tok::not_equal : Tok::bang;
        case '=': return take('=') ? Tok::equal : Tok::assign;
        case '+': return take('+') ? Tok::increment : or_assignment(Tok::plus);
        case '-': return take('-') ? Tok::decrement : or_assignment(Tok::minus);
        case '*': return or_assignment(Tok::star);
        case '/': return or_assignment(Tok::slash);
        case '%': return or_assignment(Tok::percent);
        case '&': return take('&') ? Tok::logical_and : or_assignment(Tok::bit_and);
        case '|': return take('|') ? Tok::logical_or : or_assignment(Tok::bit_or);
        case '^': return take('^') ? Tok::logical_xor : or_assignment(Tok::bit_xor);
        case '<': return take('<') ? or_assignment(Tok::shift_left) : take('=') ? Tok::less_equal : Tok::less;
        case '>': return take('>') ? or_assignment(Tok::shift_right) : take('=') ? Tok::greater_equal : Tok::greater;
        default: return Tok::stray;
    }
}

}  // namespace rastrum::glsl
