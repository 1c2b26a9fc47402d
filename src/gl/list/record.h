// How a compile_ function puts its command into the display list that is being made.
#pragma once

#include <memory>
#include <utility>

#include "gl/context.h"

namespace rastrum::gl {

class RecordedCommand {
public:
    virtual ~RecordedCommand() = default;
    virtual void run(Context& context) const = 0;
};

// Appends the command, and under GL_COMPILE_AND_EXECUTE runs it too.
void append_to_list(Context& context, std::unique_ptr<RecordedCommand> command);

// For a command that is allowed between glBegin and glEnd.
template <class Function>
void record_anywhere(Context& context, Function function) {
    struct Closure final : RecordedCommand {
        explicit Closure(Function&& captured) : call(std::move(captured)) {}
        void run(Context& caller) const override { call(caller); }
        Function call;
    };
    append_to_list(context, std::make_unique<Closure>(std::move(function)));
}

// `function(Context&)` runs each time the list does, on whichever context calls it. It must own all that it reads, and
// validate when it runs, since that is when a list's errors are reported.
template <class Function>
void record(Context& context, Function function) {
    record_anywhere(context, [command = context.command, call = std::move(function)](Context& caller) {
        caller.command = command;
        if (check(caller, caller.inside_begin() ? kInsideBeginError : Error{})) call(caller);
    });
}

// For a command whose arguments are too wrong to copy: the list reports `error` each time it runs.
inline void record_error(Context& context, Error error) {
    record(context, [error](Context& caller) { report(caller, error); });
}

}  // namespace rastrum::gl
