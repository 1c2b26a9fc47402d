#include "ir/control.h"

#include <algorithm>

#include "ir/builder.h"

namespace rastrum::ir {

void if_then(Bool condition, FunctionRef<void()> then) {
    if_then_else(condition, then, [] {});
}

void if_then_else(Bool condition, FunctionRef<void()> then, FunctionRef<void()> otherwise) {
    Builder& builder = Builder::current();
    const Id first = builder.append(make(Op::begin_if, Type::none, condition.id));
    then();
    const Id second = builder.close(first, Op::otherwise);
    otherwise();
    builder.close(second, Op::end);
}

void block(FunctionRef<void(Label)> body) {
    Builder& builder = Builder::current();
    const Id begin = builder.append(make(Op::begin_block, Type::none));
    body(Label(begin));
    builder.close(begin, Op::end);
}

void loop(FunctionRef<void(Label)> body) {
    Builder& builder = Builder::current();
    const Id begin = builder.begin_loop();
    leave_if(builder.spend_iteration(), Label(begin));
    body(Label(begin));
    builder.end_loop(begin);
}

void leave_if(Bool condition, Label label) {
    Builder::current().append(with_immediate(make(Op::leave, Type::none, condition.id), Id(label)));
}

Bool any(Bool condition) { return Bool(ValueId(Builder::current().append(make(Op::any, Type::mask, condition.id)))); }

VariableId declare_variable(ValueId initial, bool is_float) {
    return VariableId(Builder::current().declare(initial, is_float));
}

ValueId read_variable(VariableId variable) { return ValueId(Builder::current().read(Id(variable))); }

void write_variable(VariableId variable, ValueId value) { Builder::current().write(Id(variable), value); }

LocalArray::LocalArray(uint32_t size) : first_(0), size_(std::max(size, 1U)) {
    Builder& builder = Builder::current();
    first_ = builder.reserve_locals(size_);
    Instruction clear = with_immediate(make(Op::clear_locals, Type::none), first_);
    clear.stride = size_;
    builder.append(clear);
}

U32 LocalArray::get(U32 index) const {
    const Instruction load = make(Op::load_local, Type::word, min(index, size_ - 1).id);
    return U32(ValueId(Builder::current().append(with_immediate(load, first_))));
}

void LocalArray::set(U32 index, U32 value) const {
    Builder& builder = Builder::current();
    const U32 clamped = min(index, size_ - 1);
    builder.append(with_immediate(make(Op::store_local, Type::none, clamped.id, builder.exact(value.id)), first_));
}

}  // namespace rastrum::ir
