// Prototypes and definitions of functions.
#include <algorithm>
#include <utility>
#include <vector>

#include "glsl/builtins/functions.h"
#include "glsl/front/declarations.h"

namespace rastrum::glsl {
namespace {

struct Prototype {
    Token name;
    Type result;
    Precision precision = Precision::none;
    std::vector<Variable*> parameters;
    std::vector<Token> parameter_names;
};

void parse_parameter(Context& c, Prototype& prototype) {
    const Qualifiers qualifiers = parse_qualifiers(c);
    const Location at = qualifiers.at;
    const bool copies_out = qualifiers.storage == Tok::kw_out || qualifiers.storage == Tok::kw_inout;
    const bool is_plain = qualifiers.storage == Tok::end || qualifiers.storage == Tok::kw_in;
    if ((!is_plain && !copies_out) || qualifiers.has_layout || qualifiers.has_varying_part() ||
        (qualifiers.is_const && copies_out)) {
        fail(at, "a parameter is 'in', 'const in', 'out' or 'inout'");
    }
    Declarator declarator{.type = parse_type(c)};
    if (c.tokens.at(Tok::identifier)) declarator = parse_declarator(c, declarator.type);
    const auto& [name, type] = declarator;
    if (type.is_void() || type.is_unsized()) fail(at, "a parameter cannot be ", type);
    if (copies_out && type.contains(Base::sampler)) fail(at, "a sampler cannot be 'out' or 'inout'");
    if (copies_out && type.is_array()) c.require({120, 100}, at, "an array as 'out' or 'inout'");
    if (prototype.parameters.size() == kMaxMembers) fail(at, "the function has more than ", kMaxMembers, " parameters");
    Variable* parameter = c.make_variable(name.name ? name.name->text : "", type, Storage::local, at);
    parameter->read_only = qualifiers.is_const;
    parameter->copies_in = qualifiers.storage != Tok::kw_out;
    parameter->copies_out = copies_out;
    parameter->precision = resolve_precision(c, at, qualifiers.precision, type);
    prototype.parameters.push_back(parameter);
    prototype.parameter_names.push_back(name);
}

Prototype parse_prototype(Context& c, const Qualifiers& qualifiers, const Type& result) {
    Prototype prototype{c.tokens.take_identifier(), result,
                        resolve_precision(c, qualifiers.at, qualifiers.precision, result)};
    if (!qualifiers.has_only_precision()) fail(qualifiers.at, "a function's result takes only a precision qualifier");
    if (result.is_unsized() || result.contains(Base::sampler)) fail(qualifiers.at, "a function cannot return ", result);
    c.tokens.expect(Tok::left_paren, "'('");
    if (at_void_list(c)) c.tokens.skip();
    if (c.tokens.accept(Tok::right_paren)) return prototype;
    do {
        parse_parameter(c, prototype);
    } while (c.tokens.accept(Tok::comma));
    c.tokens.expect(Tok::right_paren, "')' or ','");
    return prototype;
}

// GLSL ES 1.00 can overload a built-in function but not replace one, and 3.00 can do neither.
bool clashes_with_builtin(const Context& c, const Prototype& prototype) {
    if (!c.language.es) return false;
    if (c.language.is_es3()) return is_builtin_function(c.language, prototype.name.text);
    std::vector<Type> types(prototype.parameters.size());
    std::ranges::transform(prototype.parameters, types.begin(), &Variable::type);
    return match_builtin(c.language, prototype.name.text, types).has_value();
}

void check_function_name(const Context& c, const Prototype& prototype) {
    const Token& name = prototype.name;
    check_not_reserved(name.at, name.text);
    const Symbol* symbol = name.name->symbol;
    if (symbol && !(symbol->variable && c.language.version == 110))
        fail(name.at, name, " is already declared, and not as a function");
    if (clashes_with_builtin(c, prototype))
        fail(name.at, "GLSL ES does not allow redefining the built-in function ", name);
    if (name.text == "main" && (!prototype.result.is_void() || !prototype.parameters.empty())) {
        fail(name.at, "main must be declared as 'void main()'");
    }
}

void check_same_prototype(const Prototype& prototype, const Function& earlier) {
    const auto same_qualifiers = [](const Variable* a, const Variable* b) {
        return a->copies_in == b->copies_in && a->copies_out == b->copies_out && a->read_only == b->read_only;
    };
    if (earlier.result != prototype.result || earlier.precision != prototype.precision) {
        fail(prototype.name.at, prototype.name, " was declared with another result");
    }
    if (!std::ranges::equal(earlier.parameters, prototype.parameters, same_qualifiers)) {
        fail(prototype.name.at, prototype.name, " was declared with other qualifiers on its parameters");
    }
}

Function* find_earlier(const Prototype& prototype) {
    const Token& name = prototype.name;
    uint32_t count = 0;
    for (Function* earlier = name.name->functions; earlier; earlier = earlier->next_overload) {
        if (std::ranges::equal(earlier->parameters, prototype.parameters, {}, &Variable::type, &Variable::type))
            return earlier;
        if (++count == kMaxMembers) fail(name.at, name, " has more than ", kMaxMembers, " overloads");
    }
    return nullptr;
}

Function& add_function(Context& c, const Prototype& prototype) {
    constexpr uint32_t kFunctionCost = 8;
    c.charge(prototype.name.at, kFunctionCost);
    Name& name = *prototype.name.name;
    const auto id = static_cast<uint32_t>(c.shader.functions.size());
    c.shader.functions.push_back({name.text, prototype.result, prototype.precision, prototype.name.at, id,
                                  c.arena.copy(prototype.parameters), name.functions});
    return *(name.functions = &c.shader.functions.back());
}

void parse_body(Context& c, const Prototype& prototype, Function& function) {
    const Token& name = prototype.name;
    if (!c.at_global_scope()) fail(name.at, "function ", name, " is defined inside another");
    if (std::exchange(function.defined, true)) fail(name.at, "function ", name, " is defined twice");
    Function* outer = std::exchange(c.function, &function);
    const Scope scope(c.scopes);
    function.parameters = c.arena.copy(prototype.parameters);
    for (size_t i = 0; i < function.parameters.size(); ++i) {
        if (!prototype.parameter_names[i].name) fail(function.parameters[i]->at, "this parameter needs a name");
        c.declare(prototype.parameter_names[i], {.variable = function.parameters[i]});
    }
    function.body = parse_braces(c);
    if (!function.result.is_void() && !function.returns) fail(name.at, "function ", name, " never returns a value");
    c.function = outer;
}

}  // namespace

void parse_function(Context& c, const Qualifiers& qualifiers, const Type& result) {
    const Prototype prototype = parse_prototype(c, qualifiers, result);
    const Token& name = prototype.name;
    if (!c.at_global_scope() && c.language.version != 110)
        fail(name.at, "function ", name, " is declared inside another");
    check_function_name(c, prototype);
    Function* earlier = find_earlier(prototype);
    if (earlier) check_same_prototype(prototype, *earlier);
    Function& function = earlier ? *earlier : add_function(c, prototype);
    if (c.tokens.at(Tok::left_brace)) return parse_body(c, prototype, function);
    if (earlier && !earlier->defined && c.language.version == 100)
        fail(name.at, "function ", name, " is declared twice");
    c.tokens.expect(Tok::semicolon, "';' or '{'");
}

}  // namespace rastrum::glsl
