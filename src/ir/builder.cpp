#include "ir/builder.h"

#include <stdexcept>
#include <utility>

#include "ir/control.h"

namespace rastrum::ir {
namespace {

thread_local Builder* current_builder = nullptr;

constexpr size_t kTypicalSize = 1024;

}  // namespace

Program record(FunctionRef<void()> generate) {
    Builder builder;
    generate();
    return builder.finish();
}

Builder::Builder() : outer_(current_builder) {
    program_.code.reserve(kTypicalSize);
    notes_.reserve(kTypicalSize);
    budget_ = declare(ValueId(append(with_immediate(make(Op::constant, Type::word), kIterationBudget))), false);
    current_builder = this;
}

Builder::~Builder() { current_builder = outer_; }

Builder& Builder::current() {
    if (!current_builder) throw std::logic_error("an IR value was made outside a generator");
    return *current_builder;
}

Id Builder::append(const Instruction& instruction, bool loose) {
    for (const Id operand : instruction.operands())
        if (operand >= program_.size()) throw std::logic_error("an IR value was used before it was assigned");
    notes_.push_back({.loose = loose});
    return program_.append(instruction);
}

Id Builder::exact(ValueId value) {
    return is_loose(value) ? append(make(Op::canonical_nan, Type::word, value)) : Id(value);
}

std::optional<uint32_t> Builder::constant_of(ValueId value) const {
    const Instruction& instruction = program_.code.at(Id(value));
    return instruction.op == Op::constant ? std::optional(instruction.immediate) : std::nullopt;
}

Id Builder::close(Id opener, Op marker) {
    const Id position = append(make(marker, Type::none));
    program_.code[opener].immediate = position;
    return position;
}

Id Builder::begin_loop() {
    has_loops_ = true;
    return open_loops_.emplace_back(append(make(Op::begin_loop, Type::none)));
}

void Builder::end_loop(Id loop) {
    open_loops_.pop_back();
    close(loop, Op::end);
}

Bool Builder::spend_iteration() {
    const I32 left = I32(ValueId(read(budget_))) - 1;
    write(budget_, left.id);
    return left < 0;
}

Id Builder::declare(ValueId initial, bool is_float) {
    const Id variable = append(make(Op::variable, type_of(initial)));
    notes_[variable].is_float_variable = is_float;
    write(variable, initial);
    return variable;
}

Id Builder::read(Id variable) {
    // In a loop, a read may see a write that has yet to be recorded.
    const bool sees_later_writes = !open_loops_.empty() && open_loops_.back() > variable;
    const Note note = notes_.at(variable);
    return append(make(Op::read, program_[variable].type, variable),
                  note.loose || (note.is_float_variable && sees_later_writes));
}

void Builder::write(Id variable, ValueId value) {
    const bool is_float = notes_.at(variable).is_float_variable;
    append(make(Op::write, Type::none, variable, is_float ? Id(value) : exact(value)));
    if (is_float && is_loose(value)) notes_[variable].loose = true;
}

uint32_t Builder::reserve_locals(uint32_t words) {
    constexpr uint32_t kMaxLocalWords = 1 << 22;
    if (words > kMaxLocalWords - program_.local_words) throw std::length_error("a kernel's arrays are too large");
    return std::exchange(program_.local_words, program_.local_words + words);
}

Program Builder::finish() {
    if (has_loops_) append(make(Op::report, Type::none, (I32(ValueId(read(budget_))) < 0).id));
    return std::move(program_);
}

}  // namespace rastrum::ir
