#include "ir/interpreter.h"

#include <algorithm>
#include <cstring>

#include "base/memory.h"
#include "ir/flow.h"
#include "ir/ir.h"
#include "ir/scratch.h"

namespace rastrum::ir {
namespace {

constexpr uint32_t kWidestRun = 256;
constexpr uint32_t kCachedWords = 64 << 10;
constexpr size_t kWordSize = sizeof(uint32_t);

uint32_t word_at(const std::byte* address) {
    uint32_t word = 0;
    std::memcpy(&word, address, kWordSize);
    return word;
}

// Gives each value a slot, which it hands on after its last use. Local arrays have the first ones.
std::vector<uint32_t> assign_slots(const Program& program, const Flow& flow, uint32_t& slot_count) {
    const Endings endings(last_uses(program, flow));
    std::vector<uint32_t> slots(program.size()), unused;
    for (Id id = 0; id < program.size(); ++id) {
        if (program[id].type != Type::none) {
            if (unused.empty()) unused.push_back(slot_count++);
            slots[id] = unused.back();
            unused.pop_back();
        }
        // A load runs as its words do, so its operands stay until the last of them.
        if (id + 1 < program.size() && program[id + 1].op == Op::word) continue;
        for (Id at = program[id].op == Op::word ? program[id].in[0] : id; at <= id; ++at)
            endings.for_each_at(at, [&](Id ended) {
                if (program[ended].type != Type::none) unused.push_back(slots[ended]);
            });
    }
    return slots;
}

// Loads must see what the lane group before stored, so from the first that could, groups run one after another.
Id first_position_in_groups(const Program& program, const Flow& flow) {
    // A pointer is known by the displacement that it was loaded from, which at worst takes two for one.
    std::vector<uint32_t> stored_to;
    const auto pointer_of = [&](const Instruction& access) { return program[access.in[0]].immediate; };
    for (const Instruction& instruction : program.code)
        if (instruction.op == Op::store_quads) stored_to.push_back(pointer_of(instruction));
    Id first = program.body;
    for (Id id = program.body, branches_end = 0; id < program.size(); ++id) {
        const Instruction& instruction = program[id];
        if (id > branches_end) first = id;
        if (is_forward_jump(instruction.op) || instruction.op == Op::loop_head)
            branches_end = std::max(branches_end, flow.destination(instruction));
        if ((instruction.op == Op::load_quads || instruction.op == Op::store_quads) &&
            std::find(stored_to.begin(), stored_to.end(), pointer_of(instruction)) != stored_to.end())
            return first;
    }
    return program.size();
}

}  // namespace

class Interpreter::Machine {
public:
    Machine(const Interpreter& owner, const void* arguments, uint32_t width)
        : steps_(owner.steps_),
          arguments_(arguments),
          width_(width),
          lanes_(width),
          slots_(reinterpret_cast<uint32_t*>(thread_scratch(size_t{owner.slot_count_} * width * kWordSize))) {}

    void select_items(uint32_t first, uint32_t count) {
        first_ = first;
        first_lane_ = first % width_;
        lanes_ = count;
    }
    void run(Id begin, Id end);
    bool completed() const { return completed_; }

private:
    uint32_t* slot(size_t index) const { return slots_ + index * width_ + first_lane_; }
    std::byte* address(const Instruction& instruction) const;
    bool test(const uint32_t* mask, JumpWhen when) const;
    void compute(const Instruction& instruction, uint32_t* out) const;
    void perform(const Instruction& instruction);
    void store_items(const Instruction& instruction) const;

    template <class Function>
    void fill(uint32_t* __restrict out, Function function) const {
        for (size_t i = 0, lanes = lanes_; i < lanes; ++i) out[i] = function(i);
    }

    // Each lane group has a copy at its start.
    void spread_pointer(uint32_t* out, const void* pointer) const {
        for (size_t i = 0; i < lanes_; i += kLaneGroup) std::memcpy(out + i, pointer, sizeof(void*));
    }

    const std::vector<Step>& steps_;
    const void* arguments_;
    size_t width_, lanes_, first_ = 0, first_lane_ = 0;
    uint32_t* slots_;
    bool completed_ = true;
};

void Interpreter::Machine::run(Id begin, Id end) {
    for (Id position = begin; position < end; ++position) {
        const auto& [instruction, function, out] = steps_[position];
        const auto& in = instruction.in;
        if (function) {
            function(slot(out), slot(in[0]), slot(in[1]), slot(in[2]), instruction.immediate, lanes_);
        } else if (instruction.op == Op::jump || instruction.op == Op::repeat) {
            position = instruction.immediate;
        } else if (instruction.op == Op::jump_if) {
            if (test(slot(in[0]), JumpWhen(instruction.detail))) position = instruction.immediate;
        } else if (instruction.type == Type::none) {
            perform(instruction);
        } else {
            compute(instruction, slot(out));
        }
    }
}

std::byte* Interpreter::Machine::address(const Instruction& instruction) const {
    std::byte* base = nullptr;
    std::memcpy(&base, slot(instruction.in[0]), sizeof base);
    return base + instruction.immediate;
}

bool Interpreter::Machine::test(const uint32_t* mask, JumpWhen when) const {
    const uint32_t flip = when >= JumpWhen::all_set ? kAllBits : 0;
    uint32_t found = 0;
    for (size_t i = 0; i < lanes_; ++i) found |= mask[i] ^ flip;
    return (found != 0) == (when == JumpWhen::any_set || when == JumpWhen::any_clear);
}

void Interpreter::Machine::compute(const Instruction& instruction, uint32_t* out) const {
    const uint32_t* a = slot(instruction.in[0]);
    const uint32_t* b = slot(instruction.in[1]);
    const uint32_t immediate = instruction.immediate;
    const std::byte* base =
        instruction.op >= Op::load_pointer && instruction.op <= Op::load_quads ? address(instruction) : nullptr;
    switch (instruction.op) {
        case Op::swizzle:
            return fill(out, [=](size_t i) { return a[(i & ~size_t{3}) + (immediate >> (i & 3) * 2 & 3)]; });
        case Op::any: std::fill_n(out, lanes_, test(a, JumpWhen::any_set) ? kAllBits : 0); return;
        case Op::constant: std::fill_n(out, lanes_, immediate); return;
        case Op::arguments: return spread_pointer(out, &arguments_);
        case Op::item_index: return fill(out, [&](size_t i) { return uint32_t(first_ + i); });
        case Op::load_pointer: return spread_pointer(out, base);
        case Op::load_word: std::fill_n(out, lanes_, word_at(base)); return;
        case Op::load_item: std::memcpy(out, base + first_ * kWordSize, lanes_ * kWordSize); return;
        case Op::load_items:
            return fill(out, [&](size_t i) { return word_at(base + (first_ + i) * instruction.stride); });
        case Op::gather: return fill(out, [=](size_t i) { return word_at(base + b[i]); });
        case Op::load_quads:
            for (size_t i = 0; i < lanes_; i += 4)
                std::memcpy(out + i, base + b[i + instruction.detail], 4 * kWordSize);
            return;
        case Op::load_local: return fill(out, [&](size_t i) { return slot(immediate + a[i])[i]; });
        case Op::read: std::copy_n(a, lanes_, out); return;
        default: return;
    }
}

void Interpreter::Machine::perform(const Instruction& instruction) {
    uint32_t* a = slot(instruction.in[0]);
    const uint32_t* b = slot(instruction.in[1]);
    switch (instruction.op) {
        case Op::write: std::memmove(a, b, lanes_ * kWordSize); return;
        case Op::store_items: return store_items(instruction);
        case Op::store_quads: {
            std::byte* base = address(instruction);
            const uint32_t* offsets = slot(instruction.in[2]) + instruction.detail;
            const uint32_t* values = slot(instruction.in[3]);
            for (size_t i = 0; i < lanes_; ++i)
                if (b[i]) std::memcpy(base + offsets[i & ~size_t{3}] + (i & 3) * kWordSize, values + i, kWordSize);
            return;
        }
        case Op::store_local:
            for (size_t i = 0; i < lanes_; ++i) slot(instruction.immediate + a[i])[i] = b[i];
            return;
        case Op::clear_locals:
            for (size_t word = 0; word < instruction.stride; ++word)
                std::fill_n(slot(instruction.immediate + word), lanes_, 0);
            return;
        case Op::report: completed_ &= test(a, JumpWhen::none_set); return;
        default: return;
    }
}

void Interpreter::Machine::store_items(const Instruction& instruction) const {
    std::byte* item = address(instruction) + first_ * instruction.stride;
    const uint32_t* enabled = slot(instruction.in[1]);
    for (size_t i = 0; i < lanes_; ++i, item += instruction.stride) {
        if (!enabled[i]) continue;
        for (size_t word = 0; word < instruction.detail; ++word)
            std::memcpy(item + word * kWordSize, slot(instruction.in[2 + word]) + i, kWordSize);
    }
}

Interpreter::Interpreter(const Program& program)
    : body_(program.body), slot_count_(program.local_words + 1), width_(kWidestRun) {
    const Flow flow(program);
    const std::vector<uint32_t> slots = assign_slots(program, flow, slot_count_);
    in_groups_ = first_position_in_groups(program, flow);
    steps_.reserve(program.size());
    for (Id id = 0; id < program.size(); ++id) {
        Instruction instruction = program[id];
        if (instruction.op == Op::word) {
            const uint32_t displacement = instruction.immediate * kWordSize;
            instruction = program[instruction.in[0]];
            instruction.type = Type::word;
            instruction.immediate += displacement;
        }
        for (Id& operand : instruction.operands()) operand = slots[operand];
        if (is_forward_jump(instruction.op)) instruction.immediate = flow.destination(instruction);
        if (instruction.op == Op::repeat) instruction.immediate = flow.loop_around(id);
        steps_.push_back({instruction, is_lanewise(instruction.op) ? lane_function(instruction) : nullptr, slots[id]});
    }
    while (width_ > kLaneGroup && size_t{slot_count_} * width_ > kCachedWords) width_ /= 2;
}

bool Interpreter::run(const void* arguments, uint32_t count) const {
    if (count == 0) return true;
    count = round_up(count, kLaneGroup);
    const uint32_t width = std::min(width_, count);
    Machine machine(*this, arguments, width);
    machine.run(0, body_);
    for (uint32_t first = 0; first < count && machine.completed(); first += width) {
        const uint32_t end = std::min(first + width, count);
        machine.select_items(first, end - first);
        machine.run(body_, in_groups_);
        for (uint32_t group = first; group < end && in_groups_ < steps_.size(); group += kLaneGroup) {
            machine.select_items(group, kLaneGroup);
            machine.run(in_groups_, Id(steps_.size()));
        }
    }
    return machine.completed();
}

}  // namespace rastrum::ir
