#include "glsl/text/preprocessor.h"

#include <algorithm>
#include <utility>

#include "glsl/text/characters.h"
#include "glsl/text/condition.h"
#include "glsl/text/table.h"

namespace rastrum::glsl {
namespace {

constexpr int kMaxEsVersion = 300;

bool same_definition(const Macro& a, const Macro& b) {
    const auto same_part = [&](const Macro::Part& x, const Macro::Part& y) {
        return x.token.text == y.token.text && x.parameter == y.parameter;
    };
    return a.kind == b.kind && a.parameters == b.parameters && std::ranges::equal(a.body, b.body, same_part);
}

std::string spell(std::span<const Token> tokens, bool spaced) {
    std::string text;
    for (const Token& token : tokens) {
        if (spaced && token.follows_space && !text.empty()) text += ' ';
        text += token.text;
    }
    return text;
}

bool is_supported_version(uint64_t number, bool es, const Options& options) {
    if (es) return number == 100 || number == kMaxEsVersion;
    const bool exists = (number >= 110 && number <= 150 && number % 10 == 0) || number == 330;
    return exists && std::cmp_less_equal(number, options.max_version);
}

}  // namespace

Preprocessor::Preprocessor(std::string_view text, const Options& options, Language& language, Arena& arena,
                           Names& names, std::string& log)
    : options_(options),
      language_(language),
      log_(log),
      lexer_(text, names),
      expansion_{arena, names},
      expander_(expansion_, this) {}

Token Preprocessor::next() {
    const Token token = expander_.next();
    if (token.kind == Tok::left_brace) ++open_braces_;
    if (token.kind == Tok::right_brace) --open_braces_;
    return token;
}

Token Preprocessor::next_unexpanded() {
    for (;;) {
        const Token token = lexer_.next();
        const bool starts_line = std::exchange(at_line_start_, token.kind == Tok::newline);
        if (token.kind == Tok::newline) continue;
        if (token.kind == Tok::hash && starts_line) {
            directive(token.at);
            at_line_start_ = true;
            continue;
        }
        ensure_version(token.at);
        if (token.kind == Tok::end && !conditionals_.empty()) fail(conditionals_.back().at, "this #if has no #endif");
        if (!skipping()) return token;
    }
}

void Preprocessor::directive(Location at) {
    line_.clear();
    for (Token token = lexer_.next(); token.kind != Tok::newline && token.kind != Tok::end; token = lexer_.next()) {
        line_.push_back(token);
    }
    if (line_.empty()) return;
    const std::string_view name = line_[0].text;
    const Line line = Line(line_).subspan(1);
    if (name == "version" && !skipping()) return version(at, line);
    ensure_version(at);
    if (conditional_directive(line_[0], line) || skipping()) return;
    if (name == "define") return define(at, line);
    if (name == "undef") return undefine(at, line);
    if (name == "line") return set_line(at, line);
    if (name == "pragma") return pragma(at, line);
    if (name == "extension") return extension(at, line);
    if (name == "error") fail(at, "#error ", Quoted{spell(line, true)});
    fail(at, "unknown directive ", line_[0]);
}

bool Preprocessor::conditional_directive(const Token& name, Line line) {
    if (name.text == "if" || name.text == "ifdef" || name.text == "ifndef") {
        const bool active = !skipping() && test(name, line);
        conditionals_.push_back({name.at, active, active || skipping()});
        return true;
    }
    if (name.text != "elif" && name.text != "else" && name.text != "endif") return false;
    if (conditionals_.empty()) fail(name.at, "#", name.text, " has no #if");
    if (name.text == "endif") {
        conditionals_.pop_back();
        return true;
    }
    Conditional& group = conditionals_.back();
    if (group.has_else) fail(name.at, "#", name.text, " comes after #else");
    group.has_else = name.text == "else";
    group.active = !group.taken && (group.has_else || test(name, line));
    group.taken |= group.active;
    return true;
}

bool Preprocessor::test(const Token& name, Line line) {
    if (name.text.ends_with("def")) {
        if (line.empty() || !line[0].name) fail(name.at, "#", name.text, " takes the name of a macro");
        if (line.size() > 1) warn(log_, line[1].at, "text after the macro's name is ignored");
        return (line[0].name->macro != nullptr) == (name.text == "ifdef");
    }
    const std::vector<Token> tokens = Expander::expand(expansion_, {line.begin(), line.end()}, true);
    DirectiveExpression expression(tokens, name.at, language_.es);
    const bool result = expression.evaluate() != 0;
    expression.expect_end();
    return result;
}

Name* Preprocessor::changeable_macro(Location at, Line line) {
    if (line.empty() || !line[0].name || line[0].text == "defined") fail(at, "expected the name of a macro");
    Name* name = line[0].name;
    if (name->text.starts_with("GL_")) fail(at, "macro names that begin with 'GL_' are reserved: ", name);
    if (name->macro && name->macro->predefined) fail(at, "the predefined macro ", name, " cannot be changed");
    return name;
}

void Preprocessor::define(Location at, Line line) {
    Name* name = changeable_macro(at, line);
    line = line.subspan(1);
    Macro macro;
    std::vector<Name*> parameters;
    if (!line.empty() && line[0].kind == Tok::left_paren && !line[0].follows_space) {
        line = take_parameters(at, line.subspan(1), parameters);
        macro = {Macro::Kind::function, parameters.size()};
    }
    if (!line.empty() && (line.front().kind == Tok::paste || line.back().kind == Tok::paste)) {
        fail(at, "'##' cannot begin or end a macro");
    }
    if (std::ranges::count(line, Tok::hash, &Token::kind) > 0)
        fail(at, "GLSL has no strings, so a macro cannot use '#'");
    const std::span<Macro::Part> body = expansion_.arena.array<Macro::Part>(line.size());
    for (size_t i = 0; i < line.size(); ++i) body[i] = {line[i], line[i].name ? line[i].name->parameter : -1};
    for (Name* parameter : parameters) parameter->parameter = -1;
    macro.body = body;
    if (name->macro && !same_definition(*name->macro, macro)) fail(at, "macro ", name, " is already defined otherwise");
    name->macro = expansion_.arena.make<Macro>(macro);
}

Preprocessor::Line Preprocessor::take_parameters(Location at, Line line, std::vector<Name*>& parameters) {
    if (!line.empty() && line[0].kind == Tok::right_paren) return line.subspan(1);
    for (; line.size() >= 2 && line[0].name; line = line.subspan(2)) {
        if (line[0].name->parameter >= 0) fail(line[0].at, "the macro has two parameters named ", line[0]);
        line[0].name->parameter = static_cast<int>(parameters.size());
        parameters.push_back(line[0].name);
        if (line[1].kind == Tok::right_paren) return line.subspan(2);
        if (line[1].kind != Tok::comma) break;
    }
    fail(at, "a macro's parameters must be names between commas, closed by ')'");
}

void Preprocessor::undefine(Location at, Line line) {
    changeable_macro(at, line)->macro = nullptr;
    if (line.size() > 1) fail(line[1].at, "unexpected ", line[1], " after the macro's name");
}

void Preprocessor::set_line(Location at, Line line) {
    const std::vector<Token> tokens = Expander::expand(expansion_, {line.begin(), line.end()});
    DirectiveExpression expression(tokens, at, true);
    // Before GLSL 3.30 the number is that of the directive's own line.
    lexer_.set_line(static_cast<uint32_t>(expression.evaluate()) + (language_.has({330, 100}) ? 0 : 1));
    if (!expression.at_end()) lexer_.set_source(static_cast<uint32_t>(expression.evaluate()));
    expression.expect_end();
}

// No pragma changes the code: it is always optimised, and every output is invariant.
void Preprocessor::pragma(Location at, Line line) {
    const std::string text = spell(line, false);
    if (open_braces_ > 0 && (text.starts_with("debug(") || text.starts_with("optimize("))) {
        fail(at, "#pragma ", line[0].text, " is allowed only outside functions");
    }
    if (text != "STDGLinvariant(all)") return;
    if (language_.is_es3() && language_.stage == Stage::fragment) {
        fail(at, "#pragma STDGL invariant(all) is not allowed in a fragment shader of GLSL ES 3.00");
    }
    language_.all_invariant = true;
}

bool Preprocessor::offers(const ExtensionName& row) const {
    if (row.extension == Extension::arb_compatibility && !options_.compatibility) return false;
    return (options_.extensions & mask_of(row.extension)) != 0 && row.es == language_.es;
}

void Preprocessor::extension(Location at, Line line) {
    if (line.size() != 3 || !line[0].name || line[1].kind != Tok::colon)
        fail(at, "expected #extension NAME : BEHAVIOR");
    const std::string_view behavior = line[2].text;
    const bool demands = behavior == "require" || behavior == "enable";
    if (!demands && behavior != "warn" && behavior != "disable") {
        fail(line[2].at, "expected require, enable, warn or disable, found ", line[2]);
    }
    const bool all = line[0].text == "all";
    if (all && demands) fail(at, "#extension all takes only warn or disable");
    ExtensionMask named = 0;
    for (const ExtensionName& row : extension_names()) {
        if ((all || row.name == line[0].text) && offers(row)) named |= mask_of(row.extension);
    }
    if (named == 0 && behavior == "require") fail(at, "extension ", line[0], " is not supported");
    if (named == 0 && !all) warn(log_, at, "extension ", line[0], " is not supported");
    language_.extensions = behavior == "disable" ? language_.extensions & ~named : language_.extensions | named;
}

void Preprocessor::version(Location at, Line line) {
    if (language_.version != 0) fail(at, "#version must come before everything but comments");
    const auto number = line.empty() ? std::nullopt : parse_digits(line[0].text);
    if (!number || line.size() > 2) fail(at, "expected #version NUMBER, and perhaps a profile");
    const std::string_view profile = line.size() == 2 ? line[1].text : "";
    const bool desktop_profile = (profile == "core" || profile == "compatibility") && *number >= 150;
    if (!profile.empty() && !desktop_profile && (profile != "es" || *number == 100)) {
        fail(at, "version ", line[0], " has no profile ", line[1]);
    }
    if (profile == "compatibility" && !options_.compatibility) fail(at, "this context has no compatibility profile");
    set_version(at, *number, profile);
}

void Preprocessor::ensure_version(Location at) {
    if (language_.version == 0) set_version(at, options_.max_version > 0 ? 110 : 100, "");
}

void Preprocessor::set_version(Location at, uint64_t number, std::string_view profile) {
    const bool es = number == 100 || profile == "es";
    if (!is_supported_version(number, es, options_)) {
        const int highest = es ? kMaxEsVersion : options_.max_version;
        fail(at, "#version ", number, es ? " es" : "", " is not supported",
             highest > 0 ? "; the highest is " + version_name(highest, es) : "");
    }
    language_.version = static_cast<int>(number);
    language_.es = es;
    language_.compatibility_profile =
        !es && (number < 140 || (number == 140 && options_.compatibility) || profile == "compatibility");
    // ARB_texture_rectangle is older than #extension, so its shaders do not ask for it.
    if (!es) language_.extensions = options_.extensions & mask_of(Extension::arb_texture_rectangle);
    if (language_.stage == Stage::geometry && es) fail(at, "GLSL ES has no geometry shaders");
    predefine_macros();
}

void Preprocessor::predefine_macros() {
    predefine("__LINE__", "", Macro::Kind::line);
    predefine("__FILE__", "", Macro::Kind::file);
    predefine("__VERSION__", expansion_.arena.copy_text(std::to_string(language_.version)));
    if (language_.es) predefine("GL_ES", "1");
    if (language_.has({130, 100})) predefine("GL_FRAGMENT_PRECISION_HIGH", "1");
    if (language_.has({150})) predefine("GL_core_profile", "1");
    if (language_.has({150}) && language_.compatibility_profile) predefine("GL_compatibility_profile", "1");
    for (const ExtensionName& row : extension_names()) {
        if (offers(row)) predefine(row.name, "1");
    }
}

void Preprocessor::predefine(std::string_view name, std::string_view value, Macro::Kind kind) {
    const auto* part = expansion_.arena.make<Macro::Part>(Token{.kind = Tok::number, .text = value});
    const Macro macro{.kind = kind, .body = {part, 1}, .predefined = true};
    expansion_.names.intern(name)->macro = expansion_.arena.make<Macro>(macro);
}

}  // namespace rastrum::glsl
