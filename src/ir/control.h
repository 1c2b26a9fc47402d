// Structured control flow over lanes. A lane that does not take a branch is inactive in it, and a branch that no lane
// takes is skipped. Values made inside a body end with it: results leave through a Var.
#pragma once

#include <cstdint>
#include <type_traits>

#include "base/function_ref.h"
#include "ir/values.h"

namespace rastrum::ir {

enum class Label : uint32_t {};
enum class VariableId : uint32_t {};

void if_then(Bool condition, FunctionRef<void()> then);
void if_then_else(Bool condition, FunctionRef<void()> then, FunctionRef<void()> otherwise);

// Runs `body` once. Leaving it makes `return`, `continue` and the `break` of a switch.
void block(FunctionRef<void(Label)> body);

// How often one lane may start the body of a loop, over all the loops of a kernel.
inline constexpr int32_t kIterationBudget = 1 << 24;

// Repeats `body` until every lane has left it, or has used up its budget of iterations.
void loop(FunctionRef<void(Label)> body);

// Active lanes where `condition` holds go to the end of an enclosing block or loop.
void leave_if(Bool condition, Label label);

// Whether `condition` holds in any active lane nearby. How many lanes that is depends on the back end, so use it only
// to choose between paths that give the same bits. A branch on it is a plain jump.
Bool any(Bool condition);

// `is_float` promises that the variable never holds an integer's bits, which makes it cheaper to set.
VariableId declare_variable(ValueId initial, bool is_float = false);
ValueId read_variable(VariableId variable);
void write_variable(VariableId variable, ValueId value);

// A mutable F32, I32, U32 or Bool. Setting it changes only the active lanes, and those that were inactive where it
// was declared.
template <class T>
class Var {
public:
    explicit Var(T initial) : variable_(declare_variable(initial.id, std::is_same_v<T, F32>)) {}

    T get() const { return T(read_variable(variable_)); }
    void set(T value) const { write_variable(variable_, value.id); }

private:
    VariableId variable_;
};

// Words private to each lane, zero at first, with an index known only when running. Indices are clamped.
class LocalArray {
public:
    explicit LocalArray(uint32_t size);

    U32 get(U32 index) const;
    void set(U32 index, U32 value) const;

private:
    uint32_t first_, size_;
};

}  // namespace rastrum::ir
