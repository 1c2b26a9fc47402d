#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "base/function_ref.h"
#include "ir/program.h"
#include "ir/values.h"

namespace rastrum::ir {

// The structured program that `generate` emits. Calls may nest, and `generate` may throw.
Program record(FunctionRef<void()> generate);

// Where this thread's operators put their instructions while it lives.
//
// CPUs disagree on which NaN arithmetic gives, and so do the operand orders of one CPU. The builder therefore tracks
// which values are "loose", with a NaN of unknown bits, and makes them canonical wherever the bits could be seen.
class Builder {
public:
    Builder();
    Builder(const Builder&) = delete;
    Builder& operator=(const Builder&) = delete;
    ~Builder();

    static Builder& current();

    Id append(const Instruction& instruction, bool loose = false);
    bool is_loose(ValueId value) const { return notes_.at(Id(value)).loose; }
    // The value with defined bits.
    Id exact(ValueId value);
    Type type_of(ValueId value) const { return program_.code.at(Id(value)).type; }
    std::optional<uint32_t> constant_of(ValueId value) const;
    // What has been recorded so far.
    const Program& program() const { return program_; }

    // Appends the marker that ends the body opened by `opener`.
    Id close(Id opener, Op marker);
    Id begin_loop();
    void end_loop(Id loop);
    // Takes one iteration from each active lane, and tells which had none left.
    Bool spend_iteration();

    Id declare(ValueId initial, bool is_float);
    Id read(Id variable);
    void write(Id variable, ValueId value);
    uint32_t reserve_locals(uint32_t words);

    Program finish();

    // For a kernel whose lanes are not quads, but which can work out some values as other pixels would have them. If
    // this is set, swizzle_quad asks it first.
    std::function<std::optional<U32>(U32 value, std::array<int, 4> from)> across_quad;

private:
    struct Note {
        bool loose = false;
        bool is_float_variable = false;
    };

    Builder* outer_;
    Program program_;
    std::vector<Note> notes_;
    std::vector<Id> open_loops_;
    Id budget_ = kNoId;
    bool has_loops_ = false;
};

}  // namespace rastrum::ir
