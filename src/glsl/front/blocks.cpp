// Uniform blocks, interface blocks, and the redeclaration of gl_PerVertex.
#include <algorithm>
#include <vector>

#include "glsl/builtins/variables.h"
#include "glsl/front/declarations.h"

namespace rastrum::glsl {
namespace {

struct Member {
    Qualifiers qualifiers;
    Declarator declarator;
};

struct BlockText {
    Qualifiers qualifiers;
    Token name;
    std::vector<Member> members;
    Token instance;
    uint32_t length = 0;
};

void parse_members(Context& c, BlockText& text) {
    const Qualifiers qualifiers = parse_qualifiers(c);
    if (qualifiers.is_const || (qualifiers.storage != Tok::end && qualifiers.storage != text.qualifiers.storage)) {
        fail(qualifiers.at, "a member's storage qualifier must be that of its block");
    }
    if (c.tokens.at(Tok::kw_struct) && c.language.version != 110)
        fail(qualifiers.at, "a structure cannot be defined inside a block");
    const Type type = parse_type(c);
    if (type.contains(Base::sampler)) fail(qualifiers.at, "a block cannot hold a sampler");
    do {
        const Declarator declarator = parse_declarator(c, type);
        const auto same_name = [&](const Member& other) { return other.declarator.name.name == declarator.name.name; };
        if (std::ranges::any_of(text.members, same_name))
            fail(declarator.name.at, "the block has two members named ", declarator.name);
        if (text.members.size() == kMaxMembers)
            fail(qualifiers.at, "the block has more than ", kMaxMembers, " members");
        text.members.push_back({qualifiers, declarator});
    } while (c.tokens.accept(Tok::comma));
    c.tokens.expect(Tok::semicolon, "';'");
}

BlockText parse_block_text(Context& c, const Qualifiers& qualifiers) {
    BlockText text{qualifiers, c.tokens.take_identifier()};
    c.tokens.expect(Tok::left_brace, "'{'");
    do {
        parse_members(c, text);
    } while (!c.tokens.accept(Tok::right_brace));
    if (c.tokens.at(Tok::identifier)) {
        text.instance = c.tokens.take();
        text.length = parse_array_suffix(c, kFloat).length;
    }
    c.tokens.expect(Tok::semicolon, "';'");
    return text;
}

void check_block_qualifiers(const Context& c, const Qualifiers& qualifiers, Storage storage) {
    const Location at = qualifiers.at;
    const Layout& layout = qualifiers.layout;
    if (qualifiers.storage != Tok::kw_uniform && qualifiers.storage != Tok::kw_in &&
        qualifiers.storage != Tok::kw_out) {
        fail(at, "a block must be 'uniform', 'in' or 'out'");
    }
    if (qualifiers.has_varying_part() || qualifiers.precision != Precision::none || layout.has_location() ||
        layout.has_geometry_part() || layout.has_frag_coord_part() ||
        (layout.has_block_part() && storage != Storage::uniform)) {
        fail(at, "this block cannot have these qualifiers");
    }
    if (storage == Storage::uniform)
        return c.require({140, 300, Extension::arb_uniform_buffer_object}, at, "a uniform block");
    c.require({150}, at, "an input or output block");
    if (c.language.stage == (storage == Storage::input ? Stage::vertex : Stage::fragment)) {
        fail(at, "neither a vertex shader's inputs nor a fragment shader's outputs can be blocks");
    }
}

// Blocks of different storage may share a name, which nothing else may have.
void declare_block_name(Context& c, const Token& name, Storage storage) {
    const uint32_t bit = 1U << static_cast<unsigned>(storage);
    Symbol* earlier = name.name->symbol;
    if (earlier && earlier->kind == Symbol::Kind::block_name && (earlier->block_storages & bit) == 0) {
        earlier->block_storages |= bit;
    } else {
        c.declare(name, {.kind = Symbol::Kind::block_name, .block_storages = bit});
    }
}

Variable* add_member(Context& c, const BlockText& text, const Member& member, Block& block) {
    const auto& [name, type] = member.declarator;
    check_not_reserved(name.at, name.text);
    if (type.is_unsized() && block.storage == Storage::uniform) fail(name.at, "member ", name, " needs a size");
    if (block.length != 0 && block.length != Type::kUnsized) array_of(name.at, type, block.length);
    Variable* variable = c.make_variable(name.name->text, type, block.storage, name.at);
    variable->block = &block;
    apply_qualifiers(c, member.qualifiers, *variable);
    MatrixOrder order = member.qualifiers.layout.order;
    if (order == MatrixOrder::inherited) order = text.qualifiers.layout.order;
    if (order == MatrixOrder::inherited) order = c.default_order;
    variable->row_major = block.storage == Storage::uniform && order == MatrixOrder::row_major;
    if (!text.instance.name) c.declare(name, {.variable = variable});
    return variable;
}

void declare_block(Context& c, const BlockText& text, Storage storage) {
    declare_block_name(c, text.name, storage);
    auto* block = c.arena.make<Block>(text.name.name->text, text.instance.name ? text.instance.name->text : "", storage,
                                      text.qualifiers.layout.packing.value_or(c.default_packing), text.length);
    if (storage == Storage::input) size_geometry_input(c, text.name.at, text.name.text, block->length);
    if (text.length == Type::kUnsized && storage == Storage::uniform)
        fail(text.instance.at, text.instance, " needs a size");
    block->members = c.arena.array<Variable*>(text.members.size());
    for (size_t i = 0; i < text.members.size(); ++i) block->members[i] = add_member(c, text, text.members[i], *block);
    if (text.instance.name) c.declare(text.instance, {.kind = Symbol::Kind::block_instance, .block = block});
    c.shader.blocks.push_back(block);
}

Variable* find_per_vertex_member(Context& c, const Block* inputs, const Token& name) {
    if (inputs) {
        const auto found = std::ranges::find(inputs->members, name.text, &Variable::name);
        if (found != inputs->members.end()) return *found;
    } else if (const Symbol* symbol = c.lookup(name.name); symbol && symbol->variable) {
        if (symbol->variable->builtin && symbol->variable->builtin->is_per_vertex()) return symbol->variable;
    }
    fail(name.at, name, " is not a member of gl_PerVertex");
}

void redeclare_per_vertex(Context& c, const BlockText& text, Storage storage) {
    const Location at = text.name.at;
    const bool is_input = storage == Storage::input;
    if (storage == Storage::uniform || c.language.stage == Stage::fragment)
        fail(at, "there is no such gl_PerVertex to redeclare");
    if (text.instance.text != (is_input ? "gl_in" : ""))
        fail(at, "gl_PerVertex is named gl_in as an input, and has no name as an output");
    PerVertex& state = is_input ? c.shader.per_vertex_in : c.shader.per_vertex_out;
    const auto was_redeclared = [&](const Variable* variable) {
        return variable->storage == storage && variable->builtin && variable->builtin->is_per_vertex() &&
               (variable->redeclared || variable->invariant);
    };
    if (state.used || std::ranges::any_of(c.shader.variables, was_redeclared)) {
        fail(at, "gl_PerVertex is redeclared after one of its members was used or redeclared");
    }
    state.redeclared = true;
    Block* inputs = is_input ? c.lookup(text.instance.name)->block : nullptr;
    if (inputs) size_geometry_input(c, at, "gl_in", inputs->length = text.length);
    for (const Member& member : text.members) {
        Variable* variable = find_per_vertex_member(c, inputs, member.declarator.name);
        redeclare_builtin(c, member.qualifiers, member.declarator, *variable);
        state.members.push_back(variable->name);
    }
}

}  // namespace

void parse_block(Context& c, const Qualifiers& qualifiers) {
    const Storage storage = storage_of(c, qualifiers);
    check_block_qualifiers(c, qualifiers, storage);
    const BlockText text = parse_block_text(c, qualifiers);
    if (text.name.text == "gl_PerVertex") {
        redeclare_per_vertex(c, text, storage);
    } else {
        declare_block(c, text, storage);
    }
}

}  // namespace rastrum::glsl
