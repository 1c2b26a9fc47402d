// Macro expansion, by the rules of C++.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "glsl/text/token.h"

namespace rastrum::glsl {

struct Macro {
    enum class Kind : uint8_t { object, function, line, file };
    struct Part {
        Token token;
        int parameter = -1;
    };

    Kind kind = Kind::object;
    size_t parameters = 0;
    std::span<const Part> body;
    bool predefined = false;
    bool active = false;
};

// What all the expansions of one shader share.
struct ExpansionContext {
    Arena& arena;
    Names& names;
    uint32_t depth = 0;
    size_t tokens = 0;
};

class TokenSource {
public:
    virtual Token next_unexpanded() = 0;

protected:
    ~TokenSource() = default;
};

class Expander {
public:
    Expander(ExpansionContext& context, TokenSource* source) : context_(context), source_(source) {}

    Token next();

    // With `in_condition`, the operator `defined` becomes 0 or 1.
    static std::vector<Token> expand(ExpansionContext& context, std::vector<Token> tokens, bool in_condition = false);

private:
    using Tokens = std::vector<Token>;
    struct Frame {
        Tokens tokens;
        Macro* macro = nullptr;
        size_t position = 0;
    };

    Token take();
    bool begin_expansion(const Token& call);
    std::vector<Tokens> take_arguments(const Token& call, const Macro& macro);
    Tokens substitute(const Token& call, const Macro& macro, const std::vector<Tokens>& arguments);
    Token paste(const Token& left, const Token& right);
    Token number(const Token& place, uint32_t value);
    Token evaluate_defined(const Token& keyword);
    void charge(Location at, size_t tokens);

    ExpansionContext& context_;
    TokenSource* source_;
    std::vector<Frame> frames_;
    bool in_condition_ = false;
};

}  // namespace rastrum::glsl
