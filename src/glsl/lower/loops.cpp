// Short counted loops are unrolled, which turns their subscripts into constants and their arrays into registers.
#include <algorithm>
#include <utility>

#include "glsl/lower/lowerer.h"

namespace rastrum::glsl {
namespace {

constexpr uint32_t kMaxUnrolledPasses = 32;
constexpr uint32_t kMaxUnrolledCost = 2048;        // Of one loop, with the unrolled loops around it.
constexpr uint32_t kMaxTotalUnrolledCost = 32768;  // Of a stage.

}  // namespace

[[gnu::noinline]] void Lowerer::run_loop(const Stmt& statement) {
    if (run_unrolled(statement)) return;
    const std::optional<ir::Label> outer = frame_.break_label;
    ir::loop([&](ir::Label end) {
        frame_.break_label = end;
        run_pass(statement, end);
    });
    frame_.break_label = outer;
}

void Lowerer::run_pass(const Stmt& statement, ir::Label end) {
    const Loop& loop = *statement.loop;
    // A shader may count on `discard` to end a loop.
    if (discarded_) ir::leave_if(discarded_->get(), end);
    run_list(loop.declaration);
    if (loop.tests_first && statement.expr) ir::leave_if(!test(*statement.expr), end);
    in_block(frame_.continue_label, statement.has_continue, [&] { run_list(statement.body); });
    if (loop.step) evaluate(*loop.step);
    if (!loop.tests_first) ir::leave_if(!test(*statement.expr), end);
}

// The counter's value in each pass, if all are known and there are at most `most`.
std::optional<std::vector<uint32_t>> Lowerer::counter_values(const Stmt& statement, uint32_t most) {
    const Loop& loop = *statement.loop;
    const Type& type = loop.counter->type;
    Store*& store = stores_[frame_.unit][loop.counter->id];
    Store* const real = std::exchange(store, places_.make_store(type, 1, {}, evaluate(*loop.start)));
    std::vector<uint32_t> values;
    std::optional<uint32_t> goes_on;
    while (values.size() <= most) {
        const std::optional<uint32_t> value = known_(store->values[0]);
        goes_on = value ? known_(test(*statement.expr).id) : std::nullopt;
        if (!value || goes_on.value_or(0) == 0) break;
        values.push_back(*value);
        evaluate(*loop.step);
    }
    store = real;
    return goes_on == 0U ? std::optional(std::move(values)) : std::nullopt;
}

bool Lowerer::run_unrolled(const Stmt& statement) {
    const Loop& loop = *statement.loop;
    if (!loop.counter || unrolled_cost_ > kMaxTotalUnrolledCost) return false;
    uint64_t cost = loop.cost;
    for (uint32_t i = loop.first_call; i < loop.end_call; ++i)
        cost += code_->units[frame_.unit].callees[frame_.function->calls[i]->id].cost;
    const auto most =
        static_cast<uint32_t>(std::min<uint64_t>(kMaxUnrolledCost / (cost * unrolled_copies_), kMaxUnrolledPasses));
    // Looking costs as much as unrolling, at worst.
    unrolled_cost_ += most * cost;
    const std::optional<std::vector<uint32_t>> values = counter_values(statement, most);
    if (!values) return false;
    unrolled_cost_ -= (most - values->size()) * cost;
    const uint32_t outer_copies = std::exchange(unrolled_copies_, unrolled_copies_ * values->size());
    in_block(frame_.break_label, statement.has_break, [&] {
        for (const uint32_t& value : *values) {
            const Type& type = loop.counter->type;
            stores_[frame_.unit][loop.counter->id] =
                places_.make_store(type, 1, {}, places_.constants(type, {&value, 1}));
            in_block(frame_.continue_label, statement.has_continue, [&] { run_list(statement.body); });
        }
    });
    unrolled_copies_ = outer_copies;
    return true;
}

}  // namespace rastrum::glsl
