#include "glsl/arb/scanner.h"

#include <algorithm>

#include "glsl/text/characters.h"

namespace rastrum::glsl {
namespace {

bool starts_name(char c) { return is_letter(c) || c == '$'; }

}  // namespace

void Scanner::advance() {
    for (bool in_comment = false; end_ < text_.size(); ++end_) {
        const char c = text_[end_];
        in_comment = (in_comment || c == '#') && !is_line_end(c);
        if (!in_comment && !is_blank(c) && !is_line_end(c)) break;
    }
    start_ = end_;
    // The texture targets 1D, 2D and 3D are words.
    if (starts_name(at(end_)) || (is_digit(at(end_)) && at(end_ + 1) == 'D')) {
        while (starts_name(at(end_)) || is_digit(at(end_))) ++end_;
    } else if (is_digit(at(end_)) || (at(end_) == '.' && is_digit(at(end_ + 1)))) {
        scan_number();
    } else if (end_ < text_.size()) {
        end_ += at(end_) == '.' && at(end_ + 1) == '.' ? 2 : 1;
    }
}

void Scanner::skip_digits() {
    while (is_digit(at(end_))) ++end_;
}

void Scanner::scan_number() {
    skip_digits();
    if (at(end_) == '.' && at(end_ + 1) != '.') ++end_;
    skip_digits();
    const size_t sign = at(end_ + 1) == '+' || at(end_ + 1) == '-' ? 1 : 0;
    if ((at(end_) == 'e' || at(end_) == 'E') && is_digit(at(end_ + 1 + sign))) end_ += 1 + sign;
    skip_digits();
}

bool Scanner::at_name() const { return starts_name(at(start_)); }

bool Scanner::at_number() const { return is_digit(at(start_)) || (at(start_) == '.' && is_digit(at(start_ + 1))); }

bool Scanner::at_member(std::initializer_list<std::string_view> words) const {
    return peek() == "." && std::ranges::count(words, Scanner(text_, end_).peek()) > 0;
}

std::string_view Scanner::take() {
    const std::string_view token = peek();
    advance();
    return token;
}

bool Scanner::accept(std::string_view text) {
    if (peek() != text) return false;
    advance();
    return true;
}

bool Scanner::accept_member(std::string_view word) { return at_member({word}) && accept(".") && accept(word); }

void Scanner::expect(std::string_view text) {
    if (!accept(text)) fail_expected(join(Quoted{text}));
}

uint32_t Scanner::take_member(std::initializer_list<std::string_view> words) {
    expect(".");
    const auto* found = std::ranges::find(words, peek());
    if (found == words.end()) {
        std::string choices;
        for (const std::string_view word : words) choices += join(choices.empty() ? "one of " : ", ", word);
        fail_expected(choices);
    }
    advance();
    return found - words.begin();
}

uint32_t Scanner::take_integer(uint32_t limit) {
    const std::optional<uint64_t> value = parse_digits(peek());
    if (!value || *value >= limit) fail_expected(join("a whole number below ", limit));
    advance();
    return *value;
}

uint32_t Scanner::take_subscript(uint32_t limit) {
    expect("[");
    const uint32_t value = take_integer(limit);
    expect("]");
    return value;
}

float Scanner::take_signed_float() {
    const bool negative = !accept("+") && accept("-");
    const std::optional<float> value = at_number() ? parse_float(peek()) : std::nullopt;
    if (!value) fail_expected("a number");
    advance();
    return negative ? -*value : *value;
}

void Scanner::fail_expected(std::string_view what) const {
    fail("expected ", what, ", found ", peek().empty() ? "the end of the text" : join(Quoted{peek()}));
}

Location Scanner::location() const {
    const std::string_view before = text_.substr(0, start_);
    return {0, static_cast<uint32_t>(std::ranges::count(before, '\n') + 1),
            static_cast<uint32_t>(start_ - before.rfind('\n'))};
}

}  // namespace rastrum::glsl
