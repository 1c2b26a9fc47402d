// Variables and their parts: members, swizzles and subscripts.
#include <algorithm>
#include <utility>

#include "glsl/builtins/variables.h"
#include "glsl/front/expressions.h"
#include "glsl/text/table.h"

namespace rastrum::glsl {
namespace {

// Small aggregates are indexed by a chain of selections, and no stage has more inputs than this.
constexpr uint32_t kMaxIndexingCost = 4 * kVaryingSlots * vertex_count(Primitive::triangles_adjacency);
// For each word that every lane keeps in memory. It makes the limit on operations bound that memory too.
constexpr uint64_t kMemoryCost = 16;

void note_reference(Context& c, Variable& variable) {
    if (variable.last_user == c.function) return;
    variable.last_user = c.function;
    c.function->globals.push_back(&variable);
}

void note_per_vertex_use(Context& c, Location at, const Variable& variable) {
    if (!variable.builtin || !variable.builtin->is_per_vertex()) return;
    PerVertex& block = variable.storage == Storage::input ? c.shader.per_vertex_in : c.shader.per_vertex_out;
    block.used = true;
    if (block.redeclared && !variable.redeclared) {
        fail(at, Quoted{variable.name}, " is left out of the redeclaration of gl_PerVertex");
    }
}

Variable* root_variable(const Expr* expr) {
    while (expr->selects()) expr = expr->operands[0];
    return expr->kind == Expr::Kind::variable ? expr->variable : nullptr;
}

// A part of a variable costs only its own size.
Expr* make_part(Context& c, Expr::Kind kind, Location at, const Type& type, std::initializer_list<Expr*> operands) {
    const Expr* whole = *operands.begin();
    if (root_variable(whole)) c.refund(whole->type.components() - 1);
    return c.make(kind, at, type, operands);
}

// Checks a subscript. A constant one becomes a literal, and raises `max_index`.
Expr* checked_subscript(Context& c, Expr* index, uint32_t length, int& max_index) {
    if (!index->type.is_scalar() || !index->type.is_integer()) {
        fail(index->at, "a subscript must be an integer, not ", index->type);
    }
    if (!index->is_constant) {
        if (length == Type::kUnsized) fail(index->at, "an array without a size takes only constant subscripts");
        return index;
    }
    const int64_t value = c.constant_integer(index, "a subscript");
    const int64_t size = std::min(length, kMaxComponents);
    if (value < 0 || value >= size) fail(index->at, "subscript ", value, " is not between 0 and ", size - 1);
    max_index = std::max(max_index, static_cast<int>(value));
    return index->kind == Expr::Kind::literal ? index : c.literal(index->at, kInt, static_cast<uint32_t>(value));
}

// The most elements that subscripts may give an array without a size.
uint32_t implicit_size_limit(const Context& c, const Variable& variable) {
    if (variable.builtin && variable.builtin->length) return c.limits.*variable.builtin->length;
    return kMaxComponents / variable.type.without_array().components();
}

void note_dynamic_subscript(Context& c, Location at, const Expr* operand) {
    // GLSL 1.30 §4.1.7 speaks only of arrays of samplers. Programs do index arrays of structs that hold one.
    if (operand->type.base == Base::sampler && c.language.has(kSince130)) {
        fail(at, "an array of samplers takes only constant subscripts");
    }
    c.charge(at, std::min(operand->type.components(), kMaxIndexingCost));
    Variable* root = root_variable(operand);
    if (!root) return;
    if (root->is_constant) note_reference(c, *root);
    const bool in_memory = root->type.components() > kMaxSelectedComponents && (!root->read_only || root->copies_in);
    if (!std::exchange(root->usage.indexed, true) && in_memory) c.charge(at, kMemoryCost * root->type.components());
}

Expr* make_swizzle(Context& c, Expr* operand, const Token& member) {
    constexpr std::string_view kLetters = "xyzwrgbastpq";
    std::array<uint8_t, 4> swizzle{};
    if (member.text.size() > swizzle.size()) fail(member.at, "the swizzle ", member, " has more than 4 components");
    for (size_t i = 0; i < member.text.size(); ++i) {
        const size_t letter = kLetters.find(member.text[i]);
        if (letter == std::string_view::npos || letter % 4 >= operand->type.rows) {
            fail(member.at, operand->type, " has no component ", Quoted{member.text.substr(i, 1)});
        }
        if (letter / 4 != kLetters.find(member.text[0]) / 4) fail(member.at, member, " mixes sets of component names");
        swizzle[i] = letter % 4;
    }
    Expr* expr =
        make_part(c, Expr::Kind::swizzle, member.at, vector_of(operand->type.base, member.text.size()), {operand});
    expr->swizzle = swizzle;
    return expr;
}

}  // namespace

Expr* make_reference(Context& c, Location at, Variable* variable, Expr* block_index) {
    Expr* expr = c.make(Expr::Kind::variable, at, variable->type, std::span(&block_index, block_index ? 1 : 0));
    expr->variable = variable;
    expr->is_constant = variable->is_constant;
    variable->usage.referenced = true;
    ++variable->usage.whole_uses;
    note_per_vertex_use(c, at, *variable);
    if (variable->storage != Storage::local && !variable->is_constant) note_reference(c, *variable);
    return expr;
}

Expr* make_block_member(Context& c, Block& block, Expr* index, const Token& member) {
    if ((block.length != 0) != (index != nullptr)) {
        fail(member.at, Quoted{block.instance}, index ? " is not an array" : " is an array, and needs a subscript");
    }
    const auto found = std::ranges::find(block.members, member.text, &Variable::name);
    if (found == block.members.end()) fail(member.at, "block ", Quoted{block.name}, " has no member ", member);
    if (index) index = checked_subscript(c, index, block.length, block.max_index);
    if (index && !index->is_constant) {
        if (block.storage == Storage::uniform)
            fail(index->at, "an array of uniform blocks takes only constant subscripts");
        (*found)->usage.indexed = true;
        c.charge(index->at, kMaxIndexingCost / 8);
    }
    return make_reference(c, member.at, *found, index);
}

Expr* make_index(Context& c, Location at, Expr* operand, Expr* index) {
    const Type& type = operand->type;
    const bool is_variable = operand->kind == Expr::Kind::variable;
    if ((!type.is_array() && !type.is_vector() && !type.is_matrix()) || (type.is_unsized() && !is_variable)) {
        fail(at, type, " cannot be subscripted");
    }
    if (is_variable) --operand->variable->usage.whole_uses;
    int ignored = 0;
    int& max_index = is_variable ? operand->variable->usage.max_index : ignored;
    const int earlier_max = max_index;
    index = checked_subscript(c, index, type.element_count(), max_index);
    if (!index->is_constant) note_dynamic_subscript(c, at, operand);
    if (type.is_unsized()) {
        const int64_t limit = implicit_size_limit(c, *operand->variable);
        if (max_index >= limit) fail(at, Quoted{operand->variable->name}, " can have at most ", limit, " elements");
        c.charge(at, uint64_t{type.components()} * (max_index - earlier_max));
    }
    return make_part(c, Expr::Kind::index, at, type.element(), {operand, index});
}

Expr* make_selection(Context& c, Expr* operand, const Token& member) {
    if (operand->type.is_vector()) return make_swizzle(c, operand, member);
    const Field* field = operand->type.is_struct() ? find_named(operand->type.structure->fields, member.text) : nullptr;
    if (!field) fail(member.at, operand->type, " has no member ", member);
    Expr* expr = make_part(c, Expr::Kind::field, member.at, field->type, {operand});
    expr->field = static_cast<uint32_t>(field - operand->type.structure->fields.data());
    return expr;
}

Expr* make_length(Context& c, Location at, uint32_t length) {
    c.require(kSince120, at, "length()");
    if (length == 0 || length == Type::kUnsized) fail(at, "length() needs an array whose size is declared");
    return c.literal(at, kInt, length);
}

}  // namespace rastrum::glsl
