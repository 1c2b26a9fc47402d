// Constructors, and the choice among overloads.
#include <algorithm>

#include "glsl/builtins/functions.h"
#include "glsl/front/declarations.h"
#include "glsl/front/expressions.h"

namespace rastrum::glsl {
namespace {

constexpr uint32_t kTextureCost = 200;

void convert_member(Context& c, const Type& whole, Expr*& argument, const Type& member) {
    argument = convert(c, argument, member);
    if (argument->type != member)
        fail(argument->at, "constructor ", whole, " needs ", member, ", not ", argument->type);
}

void check_aggregate(Context& c, Location at, const Type& type, std::span<Expr*> arguments) {
    const size_t wanted = type.is_array() ? type.length : type.structure->fields.size();
    if (arguments.size() != wanted)
        fail(at, "constructor ", type, " takes ", wanted, " arguments, not ", arguments.size());
    for (size_t i = 0; i < wanted; ++i) {
        convert_member(c, type, arguments[i], type.is_array() ? type.element() : type.structure->fields[i].type);
    }
}

void check_basic(Context& c, Location at, const Type& type, std::span<Expr*> arguments) {
    uint32_t given = 0;
    for (const Expr* argument : arguments) {
        if (!argument->type.is_basic()) fail(argument->at, "constructor ", type, " cannot take ", argument->type);
        if (given >= type.components()) fail(argument->at, "constructor ", type, " has too many arguments");
        given += argument->type.components();
        if (!type.is_matrix() || !argument->type.is_matrix()) continue;
        c.require({120, 100}, at, "making a matrix from a matrix");
        if (arguments.size() > 1) fail(at, "a matrix made from a matrix takes no other arguments");
        return;
    }
    if (given != 1 && given < type.components()) fail(at, "constructor ", type, " has too few components");
}

// How many arguments need converting to call it, or -1 if it cannot be called.
int count_conversions(const Context& c, const Function& function, std::span<Expr*> arguments) {
    if (function.parameters.size() != arguments.size()) return -1;
    int conversions = 0;
    for (size_t i = 0; i < arguments.size(); ++i) {
        const Variable& parameter = *function.parameters[i];
        const Type& given = arguments[i]->type;
        if (given == parameter.type) continue;
        if (parameter.copies_in && !c.language.converts(given, parameter.type)) return -1;
        if (parameter.copies_out && !c.language.converts(parameter.type, given)) return -1;
        ++conversions;
    }
    return conversions;
}

struct Overloads {
    const Function* best = nullptr;
    bool exact = false;
    int count = 0;
};

Overloads find_overloads(const Context& c, const Name* name, std::span<Expr*> arguments) {
    Overloads found;
    for (const Function* function = name->functions; function; function = function->next_overload) {
        const int conversions = count_conversions(c, *function, arguments);
        if (conversions == 0) return {function, true, 1};
        if (conversions > 0) found = {function, false, found.count + 1};
    }
    return found;
}

Expr* call_function(Context& c, Location at, const Function& function, std::span<Expr*> arguments) {
    for (size_t i = 0; i < arguments.size(); ++i) {
        const Variable& parameter = *function.parameters[i];
        if (parameter.copies_out) note_write(c, arguments[i]);
        if (parameter.copies_in) arguments[i] = convert(c, arguments[i], parameter.type);
    }
    c.function->calls.push_back(&function);
    Expr* expr = c.make(Expr::Kind::call, at, function.result, arguments);
    expr->function = &function;
    expr->is_constant = false;
    expr->has_effects = true;
    return expr;
}

void check_texel_offset(Context& c, Expr*& offset) {
    if (!offset->is_constant) fail(offset->at, "a texel offset must be a constant expression");
    const Constant values = fold_constant(*offset, c.arena);
    for (const uint32_t bits : values) {
        const auto value = static_cast<int32_t>(bits);
        if (value >= c.limits.min_texel_offset && value <= c.limits.max_texel_offset) continue;
        fail(offset->at, "texel offset ", value, " is not between ", c.limits.min_texel_offset, " and ",
             c.limits.max_texel_offset);
    }
    offset = c.make(Expr::Kind::literal, offset->at, offset->type, {});
    offset->words = values.data();
}

Expr* call_builtin(Context& c, Location at, const BuiltinMatch& match, std::span<Expr*> arguments) {
    const Signature& signature = match.signature;
    for (size_t i = 0; i < arguments.size(); ++i) arguments[i] = convert(c, arguments[i], signature.parameters[i]);
    if (signature.writes_last) note_write(c, arguments.back());
    if (signature.offset >= 0) check_texel_offset(c, arguments[signature.offset]);
    Expr* expr = c.make(match.texture ? Expr::Kind::texture : Expr::Kind::builtin, at, signature.result, arguments);
    if (match.texture) {
        expr->texture = *match.texture;
    } else {
        expr->builtin = match.function;
    }
    expr->has_effects |= match.texture || signature.writes_last || signature.result.is_void();
    expr->is_constant &= !expr->has_effects && match.function->folds && c.language.version != 110;
    c.charge(at, match.texture ? kTextureCost : match.function->cost * signature.result.components());
    return expr;
}

Expr* call_ftransform(Context& c, Location at) {
    const auto builtin = [&](const char* name) {
        return make_reference(c, at, c.lookup(c.names.intern(name))->variable);
    };
    Expr* matrix = builtin("gl_ModelViewProjectionMatrix");
    return make_binary(c, at, Tok::star, matrix, builtin("gl_Vertex"));
}

[[noreturn]] void fail_call(const Context& c, Location at, const Name* name, std::span<const Type> types) {
    if (!name->functions && !is_builtin_function(c.language, name->text)) {
        fail(at, "there is no function ", name, " in this ", c.language.stage, " of ",
             version_name(c.language.version, c.language.es));
    }
    std::string list;
    for (const Type& type : types) list += join(list.empty() ? "" : ", ", type_name(type));
    fail(at, "no overload of ", name, " takes ", Quoted{join("(", list, ")")});
}

}  // namespace

Expr* make_constructor(Context& c, Location at, Type type, std::span<Expr*> arguments) {
    if (type.is_void() || type.contains(Base::sampler)) fail(at, type, " has no constructor");
    if (type.is_array()) c.require(kSince120, at, "an array's constructor");
    if (arguments.empty()) fail(at, "constructor ", type, " has no arguments");
    if (type.is_unsized()) type = array_of(at, type.without_array(), static_cast<int64_t>(arguments.size()));
    if (type.is_basic()) {
        check_basic(c, at, type, arguments);
    } else {
        check_aggregate(c, at, type, arguments);
    }
    return c.make(Expr::Kind::construct, at, type, arguments);
}

Expr* make_call(Context& c, Location at, Name* name, std::span<Expr*> arguments) {
    if (name->symbol && c.language.version != 110) fail(at, name, " is not a function here");
    const Overloads overloads = find_overloads(c, name, arguments);
    if (overloads.exact) return call_function(c, at, *overloads.best, arguments);
    std::vector<Type> types(arguments.size());
    std::ranges::transform(arguments, types.begin(), &Expr::type);
    // Before GLSL 1.30, a shader's function hides all the built-in ones of its name.
    const bool hides = name->functions && !c.language.has({130, 100});
    if (const auto match = hides ? std::nullopt : match_builtin(c.language, name->text, types)) {
        return call_builtin(c, at, *match, arguments);
    }
    if (overloads.count == 1) return call_function(c, at, *overloads.best, arguments);
    if (overloads.count > 1) fail(at, "the call of ", name, " fits more than one overload");
    const bool is_ftransform = name->text == "ftransform" && c.language.has(kCompatibility.in(kVertexStage));
    if (is_ftransform && arguments.empty()) return call_ftransform(c, at);
    fail_call(c, at, name, types);
}

}  // namespace rastrum::glsl
