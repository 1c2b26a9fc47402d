#pragma once

#include <optional>

#include "glsl/front/context.h"

namespace rastrum::glsl {

struct Layout {
    std::optional<int> location, index, max_vertices;
    std::optional<Packing> packing;
    MatrixOrder order = MatrixOrder::inherited;
    Primitive primitive = Primitive::none;
    FragCoordLayout frag_coord;

    bool has_location() const { return location || index; }
    bool has_block_part() const { return packing || order != MatrixOrder::inherited; }
    bool has_geometry_part() const { return max_vertices || primitive != Primitive::none; }
    bool has_frag_coord_part() const { return frag_coord != FragCoordLayout{}; }
};

struct Qualifiers {
    Location at;
    Tok storage = Tok::end;  // attribute, varying, uniform, in, out or inout.
    bool is_const = false;
    bool invariant = false;
    bool centroid = false;
    bool has_layout = false;
    std::optional<Interpolation> interpolation;
    Precision precision = Precision::none;
    Layout layout;

    // Those that say something about the way between stages.
    bool has_varying_part() const { return invariant || centroid || interpolation; }
    bool has_only_precision() const { return storage == Tok::end && !is_const && !has_layout && !has_varying_part(); }
};

struct Declarator {
    Token name;
    Type type;
};

// qualifiers.cpp
Qualifiers parse_qualifiers(Context& c);
// What a global variable or a block with these qualifiers is.
Storage storage_of(const Context& c, const Qualifiers& qualifiers);
// `uniform;`, `in;` or `out;` after a layout.
void apply_default_layout(Context& c, const Qualifiers& qualifiers);

// parse_type.cpp
bool at_type(Context& c);
bool at_void_list(Context& c);
Type parse_type(Context& c);
Type parse_array_suffix(Context& c, const Type& element);
Type array_of(Location at, const Type& element, int64_t length);
Declarator parse_declarator(Context& c, const Type& type);
void parse_precision_statement(Context& c);
Precision resolve_precision(const Context& c, Location at, Precision given, const Type& type);

// variables.cpp
// The rest of a declaration of variables, whose first name is next. Gives the statements that start their lives.
Stmt* parse_variables(Context& c, const Qualifiers& qualifiers, const Type& type);
Stmt* declare_variable(Context& c, const Qualifiers& qualifiers, Declarator declarator, Expr* initializer);
void parse_invariant_statement(Context& c);
void apply_qualifiers(const Context& c, const Qualifiers& qualifiers, Variable& variable);
void redeclare_builtin(Context& c, const Qualifiers& qualifiers, const Declarator& declarator, Variable& variable);

// interface.cpp
void check_interface(const Context& c, const Qualifiers& qualifiers, const Variable& variable);
// Gives an input of a geometry shader the size that its primitive has, or checks the size that it has.
void size_geometry_input(Context& c, Location at, std::string_view name, uint32_t& length);
void set_input_primitive(Context& c, Location at, Primitive primitive);

// blocks.cpp
void parse_block(Context& c, const Qualifiers& qualifiers);

// functions.cpp
void parse_function(Context& c, const Qualifiers& qualifiers, const Type& result);

// Appends a list of statements, and gives the new end.
inline Stmt** append_list(Stmt** end, Stmt* list) {
    *end = list;
    while (*end) end = &(*end)->next;
    return end;
}

// parse_statement.cpp
// A declaration of any kind, or inside a function an expression statement.
Stmt* parse_declaration(Context& c);
// Statements between braces, in the current scope.
Stmt* parse_braces(Context& c);

}  // namespace rastrum::glsl
