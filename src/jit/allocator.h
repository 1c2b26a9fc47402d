// Allocates registers while code is emitted, in one pass, for any CPU. When none is free it gives up the value whose
// next use is furthest away (Belady, 1966).
//
// A live value that is in no register is always in memory: in its slot of the frame, or where it is resident.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "ir/flow.h"
#include "ir/program.h"
#include "jit/sweeps.h"

namespace rastrum::jit {

using ir::Id;

using Register = uint8_t;
using RegisterSet = uint64_t;
inline constexpr Register kRegisterLimit = 40;
inline constexpr Register kInMemory = 0xff;

// The registers that can hold each type. They may be the same ones.
struct RegisterFile {
    RegisterSet words, masks;
};

// A load, a store or a move.
struct Transfer {
    Id value;
    Register from, to;
};

class Mover {
public:
    virtual ~Mover() = default;
    virtual void transfer(const Transfer& transfer) = 0;
};

class Allocator {
public:
    Allocator(const ir::Program& program, const ir::Flow& flow, std::span<const Sweep> sweeps, RegisterFile file,
              Mover& mover);

    // These bracket each instruction. A register handed out in between stays put until the end.
    void begin(Id position);
    void finish();

    std::span<const Id> users(Id value) const { return users_[value]; }
    bool in_register(Id value) const { return registers_[value] != kInMemory; }
    // Whether this instruction is the last to need the value in a register.
    bool dies(Id value) const;

    Register use(Id value);
    // A register that holds the value and may be overwritten.
    Register take(Id value);
    Register temporary(ir::Type type = ir::Type::word);
    // A register for the result of one machine instruction. It may be one of that instruction's sources.
    Register define();
    // Declares that `holder` now has the value.
    void bind(Id value, Register holder);
    void assign(Id variable, Id value);

    void store(Id value);
    // A value that outlives its sweep needs a slot for each vector of a batch. Those are numbered apart.
    bool is_carried(Id value) const { return is_carried_[value]; }
    uint32_t slot(Id value);
    uint32_t slot_count(bool carried) const { return pools_[carried].count; }

    // Loads hoisted values into all but `spared` of the registers, which are all free, for as long as a sweep runs.
    void reserve(std::span<const Id> values, int spared);
    void end_reservations();

    // Leaves nothing in a register.
    void store_all();
    void forget_all();
    void expect_in_memory(uint32_t label) { labels_[label] = State(); }
    // What must run on the way from here to a label. The first path to a label decides where its values are.
    std::vector<Transfer> path_to(uint32_t label, Id position);
    void arrive(uint32_t label);
    void enter_loop(uint32_t label, Id end);

private:
    struct State {
        std::array<Id, kRegisterLimit> values{};
        RegisterSet occupied = 0;
        RegisterSet dirty = 0;  // Not also in memory.
    };

    struct SlotPool {
        std::vector<uint32_t> unused;
        uint32_t count = 0;
    };

    bool is_variable(Id value) const { return program_[value].op == ir::Op::variable; }
    // Whether memory has it for the rest of the call.
    bool is_permanent(Id value) const;
    bool is_reserved(Id value) const;
    Id next_use(Id value) const;
    Register acquire(ir::Type type);
    Register choose_victim(RegisterSet candidates) const;
    void occupy(Register holder, Id value);
    void release(Id value);
    void evict(Register holder);
    State state_live_at(Id position) const;
    void relax(State& target) const;
    std::vector<Transfer> conform(const State& target, Id position) const;

    const ir::Program& program_;
    RegisterFile file_;
    Mover& mover_;
    std::vector<Id> last_;
    ir::Endings endings_;
    ir::Users users_;
    std::vector<uint32_t> uses_seen_;
    std::vector<Register> registers_;
    std::vector<uint32_t> slots_;
    std::vector<uint8_t> is_carried_;
    std::array<SlotPool, 2> pools_;
    std::vector<std::optional<State>> labels_;
    State state_;
    std::vector<Id> reserved_values_;
    RegisterSet reserved_ = 0;
    RegisterSet pinned_ = 0;
    Id now_ = 0;
    Id next_control_ = 0;
};

}  // namespace rastrum::jit
