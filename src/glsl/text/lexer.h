// Splits text into preprocessing tokens. A comment is a space, and a character that GLSL lacks is a stray token.
#pragma once

#include <string>
#include <string_view>

#include "glsl/text/token.h"

namespace rastrum::glsl {

class Lexer {
public:
    // Tokens point into `text` or into the lexer.
    Lexer(std::string_view text, Names& names);
    Lexer(const Lexer&) = delete;
    Lexer& operator=(const Lexer&) = delete;

    Token next();

    // Numbers the line that comes next.
    void set_line(uint32_t line) { line_ = line; }
    void set_source(uint32_t source) { source_ = source; }

private:
    char peek(size_t ahead = 0) const { return position_ + ahead < text_.size() ? text_[position_ + ahead] : '\0'; }
    Location here() const { return {source_, line_, static_cast<uint32_t>(position_ - line_start_ + 1)}; }
    bool take(char c);
    void take_line_end();
    void skip_space();
    void skip_block_comment();
    Tok scan();
    Tok scan_number();
    Tok scan_punctuator();
    Tok or_assignment(Tok kind);

    Names& names_;
    std::string spliced_;
    std::string_view text_;
    size_t position_ = 0;
    size_t line_start_ = 0;
    uint32_t line_ = 1;
    uint32_t source_ = 0;
};

}  // namespace rastrum::glsl
