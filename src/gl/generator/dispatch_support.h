// What the generated dispatch tables are made from.
#pragma once

#include <algorithm>
#include <array>
#include <exception>

#include "base/float_environment.h"
#include "gl/context.h"
#include "gl/list/record.h"
#include "gl/program/uniform_values.h"

namespace rastrum::gl {

// Stands for every command that may not come between glBegin and glEnd.
template <class Result, class... Arguments>
Result reject(Context& context, Arguments...) {
    context.command = "a command";
    check(context, kInsideBeginError);
    return static_cast<Result>(0);
}

// Stands for a command that display lists do not hold.
template <auto slot, class Result, class... Arguments>
Result execute_now(Context& context, Arguments... arguments) {
    return (context.execution->*slot)(context, arguments...);
}

// A pointer argument of known length, as a display list keeps it.
template <class T, size_t size>
class CopiedArray {
public:
    explicit CopiedArray(const T* values) {
        if (values) std::copy_n(values, size, values_.begin());
    }
    operator const T*() const { return values_.data(); }

private:
    std::array<T, size> values_{};
};

template <class Function, class... Arguments>
void record_call(Context& context, Function Dispatch::*slot, Arguments... arguments) {
    record_anywhere(context, [=](Context& caller) { (caller.execution->*slot)(caller, arguments...); });
}

}  // namespace rastrum::gl
