// Walks the tree of a linked stage and emits its IR. Calls are inlined, and every value becomes its scalars.
#pragma once

#include <optional>
#include <vector>

#include "glsl/lower/places.h"

namespace rastrum::glsl {

class Lowerer {
public:
    // For constant expressions only.
    Lowerer() = default;
    Lowerer(const LinkedStage& stage, Host& host);

    void run();
    Scalars evaluate(const Expr& expr);

private:
    // The function being inlined.
    struct Frame {
        uint32_t unit = 0;
        const Function* function = nullptr;
        std::optional<ir::Label> end;  // Only if it returns from inside a branch.
        Place* result = nullptr;
        std::optional<ir::Label> break_label, continue_label;
    };

    // stage.cpp
    Store* make_global_store(const Global& global);
    void write_outputs();

    // expressions.cpp
    std::span<ir::ValueId> allocate(const Type& type) { return arena_.array<ir::ValueId>(type.components()); }
    ir::Bool test(const Expr& condition) { return ir::Bool(evaluate(condition)[0]); }
    Place* locate(const Expr& expr);
    Place* locate_variable(const Expr& expr);
    Scalars evaluate_unary(const Expr& expr);
    Scalars evaluate_chain(const Expr& last);
    Scalars evaluate_binary(const Expr& expr, Scalars left);
    Scalars evaluate_assignment(const Expr& expr);
    Scalars evaluate_conditional(const Expr& expr);
    Scalars evaluate_constructor(const Expr& expr);

    // calls.cpp
    std::span<Scalars> evaluate_all(std::span<Expr* const> operands);
    Scalars evaluate_builtin(const Expr& expr);
    Scalars evaluate_texture(const Expr& expr);
    Scalars sample(const Expr& expr, std::span<const Scalars> arguments);
    Scalars evaluate_call(const Expr& expr);
    Scalars inline_body(const Callee& callee);
    void copy_out(const Variable& parameter, Store* source, const Place& target);

    // statements.cpp
    // Each says whether control can reach what follows.
    bool run_list(const Stmt* list, const Stmt* end = nullptr);
    bool run_statement(const Stmt& statement);
    bool run_branch(const Stmt& statement);
    static bool leave(ir::Label label);
    bool run_return(const Stmt& statement);
    void run_declaration(const Stmt& statement);
    void run_long_chain(const Stmt& first, ir::Bool first_condition);
    void run_switch(const Stmt& statement);
    void run_labels(const Stmt& statement, ir::U32 selector);
    void run_discard();
    static void in_block(std::optional<ir::Label>& label, bool needed, FunctionRef<void()> body);

    // loops.cpp
    void run_loop(const Stmt& statement);
    void run_pass(const Stmt& statement, ir::Label end);
    bool run_unrolled(const Stmt& statement);
    std::optional<std::vector<uint32_t>> counter_values(const Stmt& statement, uint32_t most);

    Arena arena_;
    KnownValues known_;
    const LinkedStage* stage_ = nullptr;
    const StageCode* code_ = nullptr;
    Host* host_ = nullptr;
    Places places_{arena_, known_, host_};
    std::vector<std::vector<Store*>> stores_;  // By unit and Variable::id. Nothing recurses, so one each is enough.
    std::vector<Store*> outputs_;
    Frame frame_;
    std::vector<const Expr*> chain_;
    std::optional<ir::Var<ir::Bool>> discarded_;
    uint32_t unrolled_copies_ = 1;  // Of the code being emitted.
    uint32_t unrolled_cost_ = 0;
};

}  // namespace rastrum::glsl
