// Each spelling of an identifier exists once, and carries what it means. So only the lexer ever hashes text.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "glsl/text/arena.h"
#include "glsl/text/diagnostics.h"

namespace rastrum::glsl {

struct Function;
struct Keyword;
struct Macro;
struct Symbol;

struct Name {
    std::string_view text;
    size_t hash = 0;
    const Keyword* keyword = nullptr;
    Macro* macro = nullptr;
    Symbol* symbol = nullptr;       // The innermost declaration in scope.
    Function* functions = nullptr;  // The last overload declared.
    int parameter = -1;             // Its place among the parameters of the macro being defined.
};

inline void append(std::string& message, const Name* name) { append(message, Quoted{name->text}); }

class Names {
public:
    explicit Names(Arena& arena) : arena_(arena) {}

    Name* intern(std::string_view text);

private:
    Name*& slot(std::string_view text, size_t hash);
    void grow();

    Arena& arena_;
    std::vector<Name*> slots_ = std::vector<Name*>(256);
    size_t count_ = 0;
};

}  // namespace rastrum::glsl
