#include <utility>

#include "glsl/lower/lowerer.h"

namespace rastrum::glsl {
namespace {

const Stmt* next_arm(const Stmt& arm) {
    const Stmt* otherwise = arm.otherwise;
    return otherwise && otherwise->kind == Stmt::Kind::branch && !otherwise->next ? otherwise : nullptr;
}

const Stmt* next_label(const Stmt* statement) {
    while (statement && statement->kind != Stmt::Kind::label) statement = statement->next;
    return statement;
}

}  // namespace

bool Lowerer::run_list(const Stmt* list, const Stmt* end) {
    for (; list != end; list = list->next) {
        if (!run_statement(*list)) return false;
    }
    return true;
}

bool Lowerer::run_statement(const Stmt& statement) {
    switch (statement.kind) {
        case Stmt::Kind::branch: return run_branch(statement);
        case Stmt::Kind::break_out: return leave(frame_.break_label.value());
        case Stmt::Kind::continue_on: return leave(frame_.continue_label.value());
        case Stmt::Kind::return_from: return run_return(statement);
        case Stmt::Kind::expression: evaluate(*statement.expr); break;
        case Stmt::Kind::declaration: run_declaration(statement); break;
        case Stmt::Kind::loop: run_loop(statement); break;
        case Stmt::Kind::switch_on: run_switch(statement); break;
        case Stmt::Kind::discard: run_discard(); break;
        case Stmt::Kind::label: break;
    }
    return true;
}

bool Lowerer::leave(ir::Label label) {
    ir::leave_if(ir::Bool(true), label);
    return false;
}

bool Lowerer::run_return(const Stmt& statement) {
    if (statement.expr) {
        const Scalars value = evaluate(*statement.expr);
        places_.store(*frame_.result, value);
    }
    return frame_.end && leave(*frame_.end);
}

[[gnu::noinline]] void Lowerer::run_declaration(const Stmt& statement) {
    const Variable& variable = *statement.variable;
    const Scalars initial = statement.expr ? evaluate(*statement.expr) : Scalars{};
    Store*& store = stores_[frame_.unit][variable.id];
    if (variable.storage == Storage::local && !variable.spans_labels) {
        store = places_.make_store(variable.type, 1, variable.usage, initial);
    } else if (!initial.empty()) {
        places_.store(*arena_.make<Place>(store, variable.type), initial);
    }
}

bool Lowerer::run_branch(const Stmt& statement) {
    const ir::Bool condition = test(*statement.expr);
    if (const Stmt* second = next_arm(statement); second && next_arm(*second)) {
        run_long_chain(statement, condition);
        return true;
    }
    if (const auto known = known_(condition.id)) return run_list(*known ? statement.body : statement.otherwise);
    ir::if_then_else(
        condition, [&] { run_list(statement.body); }, [&] { run_list(statement.otherwise); });
    return true;
}

// Side by side, where nesting would take stack for each arm.
[[gnu::noinline]] void Lowerer::run_long_chain(const Stmt& first, ir::Bool first_condition) {
    ir::block([&](ir::Label end) {
        const Stmt* last = &first;
        for (const Stmt* arm = &first; arm; arm = next_arm(*arm)) {
            ir::if_then(arm == &first ? first_condition : test(*arm->expr), [&] {
                if (run_list(arm->body)) leave(end);
            });
            last = arm;
        }
        run_list(last->otherwise);
    });
}

[[gnu::noinline]] void Lowerer::run_switch(const Stmt& statement) {
    const ir::U32 selector(evaluate(*statement.expr)[0]);
    for (const Stmt* member = statement.body; member; member = member->next) {
        const Variable* variable = member->variable;
        if (variable && variable->spans_labels)
            stores_[frame_.unit][variable->id] = places_.make_store(variable->type, 1, variable->usage, {});
    }
    in_block(frame_.break_label, statement.has_break, [&] { run_labels(statement, selector); });
}

// A lane runs everything from the first label that it matches, until it leaves.
void Lowerer::run_labels(const Stmt& statement, ir::U32 selector) {
    ir::Bool unmatched(true), running(false);
    for (const Stmt* label = statement.body; label; label = next_label(label->next)) {
        if (label->expr) unmatched = unmatched & (selector != label->expr->words[0]);
    }
    for (const Stmt* label = statement.body; label; label = next_label(label->next)) {
        running = running | (label->expr ? selector == label->expr->words[0] : unmatched);
        const Stmt* end = next_label(label->next);
        if (end != label->next) ir::if_then(running, [&] { run_list(label->next, end); });
    }
}

void Lowerer::run_discard() {
    const ir::Bool always(true);
    host_->discard_if(always);
    discarded_.value().set(always);
}

void Lowerer::in_block(std::optional<ir::Label>& label, bool needed, FunctionRef<void()> body) {
    if (!needed) return body();
    const std::optional<ir::Label> outer = label;
    ir::block([&](ir::Label end) {
        label = end;
        body();
    });
    label = outer;
}

}  // namespace rastrum::glsl
