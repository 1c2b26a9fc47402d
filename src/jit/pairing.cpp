#include "jit/pairing.h"

#include <algorithm>

namespace rastrum::jit {
namespace {

using ir::Id;
using ir::Instruction;
using ir::Op;

// Rough figures for recent x86 cores.
struct Timing {
    uint32_t latency, instructions;
};

Timing timing_of(Op op) {
    switch (op) {
        case Op::float_divide:
        case Op::float_sqrt: return {12, 1};
        case Op::float_min:
        case Op::float_max: return {2, 1};
        case Op::multiply:
        case Op::multiply_low_16:
        case Op::multiply_high_16: return {4, 1};
        case Op::load_quads: return {14, 3};
        case Op::gather:
        case Op::load_local: return {24, 24};
        case Op::load_items:
        case Op::store_items: return {8, 16};
        default: break;
    }
    if (is_resident(op) || op == Op::word || op >= Op::variable) return {0, 0};
    return {op <= Op::int_to_float ? 4U : 1U, 1};
}

class Pairing {
public:
    Pairing(const ir::Program& source, uint32_t lanes)
        : source_(source),
          lanes_(lanes),
          result_{.body = source.body, .label_count = source.label_count, .local_words = 2 * source.local_words},
          copies_(source.size()) {
        result_.code.reserve(size_t{2} * source.size());
    }

    ir::Program run() {
        for (Id id = 0; id < source_.size();) {
            if (is_shared(id)) {
                share(id++);
                continue;
            }
            Id end = id + 1;
            while (end < source_.size() && source_[end].op == Op::word) ++end;
            for (int half = 0; half < 2; ++half)
                for (Id at = id; at < end; ++at) copies_[at][half] = result_.append(copy(at, half));
            id = end;
        }
        return std::move(result_);
    }

private:
    bool is_shared(Id id) const {
        const Op op = source_[id].op;
        return id < source_.body || is_control(op) || op == Op::any || op == Op::load_pointer || op == Op::load_word;
    }

    void share(Id id) {
        Instruction instruction = copy(id, 0);
        if (instruction.op == Op::any || instruction.op == Op::jump_if) {
            const auto [first, second] = copies_[source_[id].in[0]];
            const Op merge = ir::JumpWhen(instruction.detail) >= ir::JumpWhen::all_set ? Op::bit_and : Op::bit_or;
            if (first != second) instruction.in[0] = result_.append(make(merge, ir::Type::mask, first, second));
        }
        copies_[id].fill(result_.append(instruction));
    }

    Instruction copy(Id id, int half) const {
        Instruction instruction = source_[id];
        for (Id& operand : instruction.operands()) operand = copies_[operand][half];
        if (half == 1) instruction.immediate += second_half_offset(instruction);
        return instruction;
    }

    uint32_t second_half_offset(const Instruction& instruction) const {
        switch (instruction.op) {
            case Op::item_index: return lanes_;
            case Op::load_item: return lanes_ * sizeof(uint32_t);
            case Op::load_items:
            case Op::store_items: return lanes_ * instruction.stride;
            case Op::load_local:
            case Op::store_local:
            case Op::clear_locals: return source_.local_words;
            default: return 0;
        }
    }

    const ir::Program& source_;
    uint32_t lanes_;
    ir::Program result_;
    std::vector<std::array<Id, 2>> copies_;
};

}  // namespace

// Runs the body on a model core, whose instructions wait for their operands and for room in a window.
bool gains_from_pairing(const ir::Program& program) {
    constexpr uint32_t kLargestProgram = 8192, kWindow = 64;
    // Pairing spills more, and slows a kernel that already does this many instructions per cycle.
    constexpr double kBusy = 2.25;
    if (program.size() > kLargestProgram) return false;
    std::vector<uint32_t> ready(program.size()), retired(kWindow);
    for (Id id = program.body; id < program.size(); ++id) {
        const Instruction& instruction = program[id];
        const Timing timing = timing_of(instruction.op);
        uint32_t start = timing.instructions == 0 ? 0 : retired[retired.size() - kWindow];
        for (const Id operand : instruction.operands()) start = std::max(start, ready[operand]);
        ready[id] = start + timing.latency;
        if (instruction.op == Op::write) ready[instruction.in[0]] = start;
        retired.resize(retired.size() + timing.instructions, std::max(retired.back(), ready[id]));
    }
    const size_t work = retired.size() - kWindow;
    // The passes of a short kernel overlap by themselves.
    return work > kWindow && double(work) < kBusy * retired.back();
}

ir::Program pair_vectors(const ir::Program& program, uint32_t lanes) { return Pairing(program, lanes).run(); }

}  // namespace rastrum::jit
