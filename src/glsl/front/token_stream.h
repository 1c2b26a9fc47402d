// The preprocessor's tokens with keywords told apart, and a view of the next two.
#pragma once

#include <optional>

#include "glsl/text/preprocessor.h"

namespace rastrum::glsl {

class TokenStream {
public:
    TokenStream(std::string_view text, const Options& options, Language& language, Arena& arena, Names& names,
                std::string& log);

    const Token& peek() const { return current_; }
    const Token& peek_second();
    bool at(Tok kind) const { return current_.kind == kind; }

    // Moves on, and says where the token was.
    Location skip();
    Token take();
    bool accept(Tok kind);
    // `what` describes the token for the error.
    void expect(Tok kind, const char* what);
    Token take_identifier();

    // Some layout qualifiers are reserved words everywhere else.
    void set_in_layout(bool inside) { in_layout_ = inside; }

private:
    Token read();

    const Language& language_;
    Preprocessor preprocessor_;
    bool in_layout_ = false;
    Token current_;
    std::optional<Token> second_;
};

}  // namespace rastrum::glsl
