// Obeys directives and expands macros while the parser pulls tokens, so #extension acts from where it stands.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "glsl/text/language.h"
#include "glsl/text/lexer.h"
#include "glsl/text/macros.h"

namespace rastrum::glsl {

class Preprocessor final : TokenSource {
public:
    // Sets the version and the extensions of `language`, and adds warnings to `log`.
    Preprocessor(std::string_view text, const Options& options, Language& language, Arena& arena, Names& names,
                 std::string& log);

    Token next();

private:
    using Line = std::span<const Token>;
    struct Conditional {
        Location at;
        bool active = false;
        bool taken = false;  // No later group can be active.
        bool has_else = false;
    };

    Token next_unexpanded() override;
    bool skipping() const { return !conditionals_.empty() && !conditionals_.back().active; }
    void directive(Location at);
    bool conditional_directive(const Token& name, Line line);
    bool test(const Token& name, Line line);
    void define(Location at, Line line);
    Line take_parameters(Location at, Line line, std::vector<Name*>& parameters);
    void undefine(Location at, Line line);
    Name* changeable_macro(Location at, Line line);
    void set_line(Location at, Line line);
    void pragma(Location at, Line line);
    void extension(Location at, Line line);
    bool offers(const ExtensionName& row) const;
    void version(Location at, Line line);
    void ensure_version(Location at);
    void set_version(Location at, uint64_t number, std::string_view profile);
    void predefine_macros();
    void predefine(std::string_view name, std::string_view value, Macro::Kind kind = Macro::Kind::object);

    const Options& options_;
    Language& language_;
    std::string& log_;
    Lexer lexer_;
    ExpansionContext expansion_;
    Expander expander_;
    std::vector<Conditional> conditionals_;
    std::vector<Token> line_;
    int open_braces_ = 0;
    bool at_line_start_ = true;
};

}  // namespace rastrum::glsl
