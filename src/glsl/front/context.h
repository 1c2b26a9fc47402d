// The state of one compilation. Parsing and checking are one pass: each node is checked as it is made.
#pragma once

#include <initializer_list>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "glsl/front/scopes.h"
#include "glsl/front/token_stream.h"
#include "glsl/lower/constant.h"
#include "glsl/tree.h"

namespace rastrum::glsl {

struct Context {
    Context(Shader& output, std::string_view source, const Options& options, std::string& messages);

    Shader& shader;
    Arena& arena;
    const Language& language;
    const Limits& limits;
    std::string& log;
    Names names;
    TokenStream tokens;
    Scopes scopes;

    Function* function;         // The one being parsed, or the one that initialises globals.
    Stmt* breakable = nullptr;  // The innermost loop or switch.
    Stmt* loop = nullptr;
    uint32_t nesting = 0;
    uint32_t struct_nesting = 0;
    uint32_t branch_depth = 0;
    uint64_t cost = 0;
    // A statement that begins with a type may turn out to begin with a constructor. Its type waits here.
    std::optional<Type> constructor_type;
    Packing default_packing = Packing::shared;
    MatrixOrder default_order = MatrixOrder::column_major;
    uint32_t input_vertices = 0;  // The size of a geometry shader's inputs, once one has a size.

    bool at_global_scope() const { return function->id == 0; }
    Nested nest() { return {nesting, kMaxNesting, tokens.peek().at, "statements and expressions"}; }
    void require(const Since& since, Location at, const char* what) const {
        if (!language.has(since)) fail(at, what, " needs ", since);
    }

    void charge(Location at, uint64_t operations);
    void refund(uint32_t operations);

    // It is constant if its operands are, and has the effects that they have.
    Expr* make(Expr::Kind kind, Location at, const Type& type, std::span<Expr* const> operands);
    Expr* make(Expr::Kind kind, Location at, const Type& type, std::initializer_list<Expr*> operands) {
        return make(kind, at, type, std::span(operands.begin(), operands.size()));
    }
    Expr* literal(Location at, const Type& type, uint32_t bits);
    Variable* make_variable(std::string_view name, const Type& type, Storage storage, Location at);

    // The value of a constant integer expression. `what` names it in errors.
    int64_t constant_integer(const Expr* expr, const char* what);

    // What a name means here. Built-in names come into being when they are first looked up.
    Symbol* lookup(Name* name);
    void declare(const Token& name, const Symbol& symbol);
};

// While it lives, what is parsed runs under a condition.
class InBranch {
public:
    explicit InBranch(Context& context) : depth_(context.branch_depth) { ++depth_; }
    InBranch(const InBranch&) = delete;
    InBranch& operator=(const InBranch&) = delete;
    ~InBranch() { --depth_; }

private:
    uint32_t& depth_;
};

void check_not_reserved(Location at, std::string_view name);

}  // namespace rastrum::glsl
