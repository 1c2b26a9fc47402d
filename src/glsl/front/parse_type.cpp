// Type specifiers: names, structures, arrays and precision.
#include <vector>

#include "glsl/front/declarations.h"
#include "glsl/front/expressions.h"
#include "glsl/text/keywords.h"
#include "glsl/text/table.h"

namespace rastrum::glsl {
namespace {

void parse_fields(Context& c, std::vector<Field>& fields) {
    const Qualifiers qualifiers = parse_qualifiers(c);
    if (!qualifiers.has_only_precision()) fail(qualifiers.at, "a structure's members take only precision qualifiers");
    if (c.tokens.at(Tok::kw_struct) && c.language.version != 110)
        fail(qualifiers.at, "a structure cannot be defined inside another");
    const Type type = parse_type(c);
    do {
        const auto [name, field_type] = parse_declarator(c, type);
        check_not_reserved(name.at, name.text);
        if (field_type.is_unsized()) fail(name.at, "member ", name, " needs a size");
        if (find_named(fields, name.text)) fail(name.at, "the structure has two members named ", name);
        if (fields.size() == kMaxMembers) fail(name.at, "the structure has more than ", kMaxMembers, " members");
        resolve_precision(c, name.at, qualifiers.precision, type);  // Only for its checks.
        fields.push_back({name.name->text, field_type});
    } while (c.tokens.accept(Tok::comma));
    c.tokens.expect(Tok::semicolon, "';'");
}

[[gnu::noinline]] Type parse_struct(Context& c) {
    const Nested nested(c.struct_nesting, kMaxStructNesting, c.tokens.peek().at, "structures");
    const Location at = c.tokens.skip();
    const Token name = c.tokens.at(Tok::left_brace) ? Token{} : c.tokens.take_identifier();
    c.tokens.expect(Tok::left_brace, "'{'");
    std::vector<Field> fields;
    do {
        parse_fields(c, fields);
    } while (!c.tokens.accept(Tok::right_brace));
    const auto* structure = c.arena.make<Struct>(name.name ? name.name->text : "", c.arena.copy(fields));
    if (structure->components > kMaxComponents) fail(at, "the structure has more than ", kMaxComponents, " components");
    if (structure->nesting > kMaxStructNesting)
        fail(at, "structures are nested more than ", kMaxStructNesting, " deep");
    if (name.name) c.declare(name, {.kind = Symbol::Kind::type, .structure = structure});
    return {.base = Base::structure, .structure = structure};
}

Type parse_element_type(Context& c) {
    if (c.tokens.at(Tok::kw_struct)) return parse_struct(c);
    const Token& token = c.tokens.peek();
    if (!at_type(c)) {
        const Keyword* keyword = token.kind == Tok::identifier ? token.name->keyword : nullptr;
        if (keyword && keyword->kind != Tok::identifier) fail(token.at, token, " needs ", keyword->available);
        fail(token.at, "expected a type, found ", token);
    }
    const Name* name = token.name;
    const bool is_keyword = token.kind == Tok::type_name;
    c.tokens.skip();
    return is_keyword ? name->keyword->type : Type{.base = Base::structure, .structure = name->symbol->structure};
}

// The type whose default precision applies, or void if the type has no precision.
Type precision_class(const Type& type) {
    switch (type.base) {
        case Base::float32: return kFloat;
        case Base::int32:
        case Base::uint32: return kInt;
        case Base::sampler: return type.without_array();
        default: return kVoid;
    }
}

// GLSL ES 3.00 §4.5.4.
Precision predeclared_precision(Stage stage, const Type& type) {
    if (type == kFloat) return stage == Stage::fragment ? Precision::none : Precision::high;
    if (type == kInt) return stage == Stage::fragment ? Precision::medium : Precision::high;
    const SamplerType& sampler = type.sampler;
    const bool plain = !sampler.arrayed && !sampler.shadow && sampler.result == Base::float32;
    return plain && sampler.shape != TextureShape::volume ? Precision::low : Precision::none;
}

}  // namespace

bool at_type(Context& c) {
    const Token& token = c.tokens.peek();
    if (token.kind != Tok::identifier) return token.kind == Tok::type_name || token.kind == Tok::kw_struct;
    const Symbol* symbol = c.lookup(token.name);
    return symbol && symbol->kind == Symbol::Kind::type;
}

bool at_void_list(Context& c) {
    return c.tokens.peek().text == "void" && c.tokens.peek_second().kind == Tok::right_paren;
}

Type parse_type(Context& c) {
    const Type element = parse_element_type(c);
    if (c.tokens.at(Tok::left_bracket)) c.require({120, 100}, c.tokens.peek().at, "'[' after a type");
    return parse_array_suffix(c, element);
}

Type array_of(Location at, const Type& element, int64_t length) {
    if (length <= 0) fail(at, "an array's size must be positive, not ", length);
    if (length * element.components() > kMaxComponents)
        fail(at, "the array has more than ", kMaxComponents, " components");
    return element.with_length(static_cast<uint32_t>(length));
}

Type parse_array_suffix(Context& c, const Type& element) {
    if (!c.tokens.at(Tok::left_bracket)) return element;
    const Location at = c.tokens.skip();
    if (element.is_array()) fail(at, "arrays of arrays need GLSL 4.30");
    if (element.is_void()) fail(at, "there are no arrays of 'void'");
    if (c.tokens.accept(Tok::right_bracket)) return parse_array_suffix(c, element.with_length(Type::kUnsized));
    const Nested nested = c.nest();
    const Expr* size = parse_conditional(c);
    if (size->has_comma && c.language.has(kSince120)) fail(at, "an array's size cannot contain a comma");
    c.tokens.expect(Tok::right_bracket, "']'");
    return parse_array_suffix(c, array_of(at, element, c.constant_integer(size, "an array's size")));
}

Declarator parse_declarator(Context& c, const Type& type) {
    const Token name = c.tokens.take_identifier();
    if (type.is_void()) fail(name.at, name, " cannot be 'void'");
    return {name, parse_array_suffix(c, type)};
}

void parse_precision_statement(Context& c) {
    c.tokens.skip();
    const Qualifiers qualifiers = parse_qualifiers(c);
    if (qualifiers.precision == Precision::none || !qualifiers.has_only_precision()) {
        fail(qualifiers.at, "expected lowp, mediump or highp");
    }
    const Type type = parse_type(c);
    if (type.is_void() || precision_class(type) != type) {
        fail(qualifiers.at, "a default precision is for float, int or a sampler, not ", type);
    }
    c.scopes.set_default_precision(type, qualifiers.precision);
    c.tokens.expect(Tok::semicolon, "';'");
}

Precision resolve_precision(const Context& c, Location at, Precision given, const Type& type) {
    const Type key = precision_class(type);
    if (key.is_void() && given != Precision::none) fail(at, type, " cannot have a precision");
    if (key.is_void() || !c.language.es) return Precision::none;
    Precision precision = given != Precision::none ? given : c.scopes.default_precision(key);
    if (precision == Precision::none) precision = predeclared_precision(c.language.stage, key);
    if (precision == Precision::none) fail(at, "no precision is given for ", key, ", which has no default here");
    return precision;
}

}  // namespace rastrum::glsl
