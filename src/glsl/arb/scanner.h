#pragma once

#include <initializer_list>
#include <optional>
#include <string_view>

#include "glsl/text/diagnostics.h"

namespace rastrum::glsl {

// The tokens of an assembly program, known by their text. The last one is empty.
class Scanner {
public:
    Scanner(std::string_view text, size_t start) : text_(text), end_(start) { advance(); }

    std::string_view peek() const { return text_.substr(start_, end_ - start_); }
    bool at_name() const;
    bool at_number() const;
    // Whether a '.' is next, and one of `words` follows it.
    bool at_member(std::initializer_list<std::string_view> words) const;

    std::string_view take();
    bool accept(std::string_view text);
    bool accept_member(std::string_view word);
    void expect(std::string_view text);
    // Takes '.' and one of `words`, and says which.
    uint32_t take_member(std::initializer_list<std::string_view> words);
    uint32_t take_integer(uint32_t limit);
    // A number below `limit` in brackets.
    uint32_t take_subscript(uint32_t limit);
    uint32_t take_optional_subscript(uint32_t limit) { return peek() == "[" ? take_subscript(limit) : 0; }
    float take_signed_float();

    // Of the token that is next.
    size_t position() const { return start_; }

    template <class... Parts>
    [[noreturn]] void fail(Parts... parts) const {
        glsl::fail(location(), parts...);
    }
    [[noreturn]] void fail_expected(std::string_view what) const;

private:
    char at(size_t position) const { return position < text_.size() ? text_[position] : '\0'; }
    void advance();
    void skip_digits();
    void scan_number();
    Location location() const;

    std::string_view text_;
    size_t start_ = 0, end_;
};

}  // namespace rastrum::glsl
