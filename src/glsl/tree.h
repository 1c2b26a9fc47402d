// A checked shader. Every expression has its type, and every conversion is spelled out as a constructor.
#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "glsl/program.h"
#include "glsl/text/arena.h"
#include "glsl/text/language.h"
#include "glsl/text/token.h"

namespace rastrum::glsl {

struct Block;
struct BuiltinFunction;
struct BuiltinVariable;
struct Function;

// The bits of each scalar of a constant. True is 1.
using Constant = std::span<const uint32_t>;

enum class Storage : uint8_t { local, global, input, output, uniform };
enum class Packing : uint8_t { shared, packed, std140 };

// What a shader does with a variable, anywhere in its text.
struct Usage {
    int max_index = -1;  // The highest constant subscript.
    uint32_t writes = 0;
    uint32_t whole_uses = 0;  // With no subscript.
    bool referenced = false;
    bool written_in_branch = false;  // Under control flow that its declaration is not under.
    bool indexed = false;            // With a subscript that is no constant.
};

struct Variable {
    std::string_view name;
    Type type;  // In an array of blocks, that of one block's member.
    Storage storage = Storage::local;
    Location at;
    uint32_t id = 0;  // Its place in Shader::variables.

    bool read_only = false;
    bool is_constant = false;
    bool has_initializer = false;
    Constant value;             // Of a constant, and the initial value of a uniform or a global if that is constant.
    bool spans_labels = false;  // It is declared directly inside a switch.
    bool copies_in = false, copies_out = false;

    Precision precision = Precision::none;
    std::optional<Interpolation> interpolation;
    bool centroid = false;
    bool invariant = false;
    bool row_major = false;
    bool redeclared = false;
    int location = -1;
    int index = 0;
    const BuiltinVariable* builtin = nullptr;
    Block* block = nullptr;

    Usage usage;
    uint32_t branch_depth = 0;
    const Function* last_user = nullptr;
};

// A block is no value: each member is a variable of its own.
struct Block {
    std::string_view name;
    std::string_view instance;
    Storage storage = Storage::uniform;
    Packing packing = Packing::shared;
    uint32_t length = 0;  // As Type::length.
    int max_index = -1;
    std::span<Variable*> members;
};

// The parts of a texture function's name.
struct TextureFunction {
    bool project, lod, gradients, offset, fetch, size;
};

// An aggregate up to this size lives in registers, and a computed subscript selects among them.
inline constexpr uint32_t kMaxSelectedComponents = 64;

struct Expr {
    enum class Kind : uint8_t {
        literal,
        variable,  // Its operand, if any, picks one of an array of blocks.
        field,
        swizzle,
        index,
        unary,
        pre_increment,  // `op` is plus or minus, and the second operand is 1.
        post_increment,
        binary,  // Also the comma.
        assign,  // `op` is Tok::assign or the operator to apply.
        conditional,
        construct,
        call,
        builtin,
        texture,
    };

    Kind kind = Kind::literal;
    Tok op = Tok::end;
    bool is_constant = false;
    bool has_effects = false;  // Or is costly: either way it must run only when the program says so.
    bool has_comma = false;
    uint16_t depth = 1;  // Of the recursion that lowers it.
    Location at;
    Type type;
    std::span<Expr*> operands;
    union {
        const uint32_t* words = nullptr;
        Variable* variable;
        uint32_t field;
        std::array<uint8_t, 4> swizzle;
        const Function* function;
        const BuiltinFunction* builtin;
        TextureFunction texture;
    };

    bool writes() const { return kind == Kind::assign || kind == Kind::pre_increment || kind == Kind::post_increment; }
    bool selects() const { return kind == Kind::field || kind == Kind::swizzle || kind == Kind::index; }
};

struct Stmt;

struct Loop {
    Stmt* declaration = nullptr;  // Of a variable in the condition.
    Expr* step = nullptr;
    bool tests_first = true;
    const Expr* start = nullptr;        // The first value of `counter`.
    const Variable* counter = nullptr;  // Declared by this `for`, and changed only by its step.
    // One pass, for deciding whether to unroll: its own operations, and its range in Function::calls.
    uint32_t cost = 0;
    uint32_t first_call = 0, end_call = 0;
};

struct Stmt {
    enum class Kind : uint8_t {
        expression,
        declaration,
        branch,  // `otherwise` may be a branch, in a chain of any length.
        loop,
        switch_on,
        label,  // With no `expr`, the default.
        break_out,
        continue_on,
        return_from,
        discard,
    };

    Kind kind = Kind::expression;
    Expr* expr = nullptr;
    Variable* variable = nullptr;
    Stmt* body = nullptr;  // A list, as is `otherwise`.
    Stmt* otherwise = nullptr;
    Loop* loop = nullptr;
    bool has_break = false, has_continue = false;
    Stmt* next = nullptr;
};

struct Function {
    std::string_view name;
    Type result;
    Precision precision = Precision::none;
    Location at;
    uint32_t id = 0;  // Its place in Shader::functions.
    std::span<Variable*> parameters;
    Function* next_overload = nullptr;

    bool defined = false;
    Stmt* body = nullptr;
    bool returns = false;
    bool returns_in_branch = false;
    bool discards = false;
    uint32_t cost = 0;  // Scalar operations, without those of the functions it calls.
    uint32_t depth = 0;
    std::vector<const Function*> calls;    // One for each call.
    std::vector<const Variable*> globals;  // And constants that it indexes.
};

// The built-in block gl_PerVertex, in one direction.
struct PerVertex {
    bool redeclared = false;
    bool used = false;
    std::vector<std::string_view> members;  // If redeclared.
};

struct Shader {
    Arena arena;
    Language language;
    std::vector<Variable*> variables;
    std::vector<Block*> blocks;
    std::deque<Function> functions;  // The first has no name, and initialises the global variables.
    GeometryLayout geometry;
    std::optional<FragCoordLayout> frag_coord;  // If gl_FragCoord is redeclared.
    PerVertex per_vertex_in, per_vertex_out;
};

constexpr uint32_t vertex_count(Primitive input) {
    switch (input) {
        case Primitive::points: return 1;
        case Primitive::lines: return 2;
        case Primitive::triangles: return 3;
        case Primitive::lines_adjacency: return 4;
        case Primitive::triangles_adjacency: return 6;
        default: return 0;
    }
}

}  // namespace rastrum::glsl
