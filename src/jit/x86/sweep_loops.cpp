// The loops over a call's items: see jit/sweeps.h.
#include <cstddef>

#include "jit/residents.h"
#include "jit/x86/emitter.h"

namespace rastrum::jit::x86 {
namespace {

Xbyak::Address header_field(const Assembler& a, size_t offset) { return a.dword[kFrame + offset]; }

}  // namespace

void Emitter::emit_body() {
    const Xbyak::Reg32 item = kFirstItem.cvt32();
    const auto field = [&](size_t offset) { return header_field(a_, offset); };
    Xbyak::Label next;
    if (sweeps_.size() == 1) load_residents(sweeps_[0]);
    a_.xor_(item, item);
    a_.L(next);
    if (sweeps_.size() == 1) {
        for (Id id = program_.body; id < program_.size(); ++id) emit(id);
        a_.add(item, lanes_);
    } else {
        a_.mov(field(offsetof(FrameHeader, batch_begin)), item);
        a_.add(item, kBatchItems);
        a_.cmp(item, field(offsetof(FrameHeader, count)));
        a_.cmova(item, field(offsetof(FrameHeader, count)));
        a_.mov(field(offsetof(FrameHeader, batch_end)), item);
        emit_sweeps();
    }
    a_.cmp(item, field(offsetof(FrameHeader, count)));
    a_.jb(next, kNear);
}

void Emitter::emit_sweeps() {
    for (const Sweep& sweep : sweeps_)
        for (const Id entry : sweep.entries) {
            registers_.expect_in_memory(program_[entry].immediate);
            scalars_.expect_nothing(program_[entry].immediate);
        }
    for (const Sweep& sweep : sweeps_) {
        if (program_[sweep.begin].op == Op::loop_head && is_cut_loop(sweep.begin))
            a_.L(labels_[program_[sweep.begin].immediate]);
        emit_sweep(sweep);
        const Instruction& last = program_[sweep.end - 1];
        if (last.op != Op::repeat || !is_cut_loop(flow_.loop_around(sweep.end - 1))) continue;
        const Xbyak::Address repeats = header_field(a_, offsetof(FrameHeader, repeats));
        a_.cmp(repeats, 0);
        a_.mov(repeats, 0);
        a_.jne(labels_[last.immediate], kNear);
    }
}

// A loop that fills its sweep counts as cut, so that its vectors take turns.
bool Emitter::is_cut_loop(Id head) const {
    const auto begins_sweep = [&](Id id) {
        return std::ranges::binary_search(sweeps_.begin() + 1, sweeps_.end(), id, {}, &Sweep::begin);
    };
    const Id after = flow_.destination(program_[head]) + 1;
    return begins_sweep(head) && (after == program_.size() || begins_sweep(after));
}

void Emitter::emit_sweep(const Sweep& sweep) {
    const Xbyak::Reg32 item = kFirstItem.cvt32();
    Xbyak::Label next;
    sweep_end_ = sweep.end;
    pass_end_.clear();
    a_.mov(item, header_field(a_, offsetof(FrameHeader, batch_begin)));
    a_.mov(kCarried.cvt32(), a_.dword[kConstants]);
    a_.add(kCarried, kFrame);
    load_residents(sweep);
    a_.L(next);
    if (sweep.begin == program_.body) a_.mov(destination_of_vector(), 0);
    resume(sweep);
    for (Id id = sweep.begin; id < sweep.end; ++id) emit(id);
    reachable_ ? registers_.store_all() : registers_.forget_all();
    reachable_ = true;
    a_.L(pass_end_);
    a_.add(kCarried, vector_bytes());
    a_.add(item, lanes_);
    a_.cmp(item, header_field(a_, offsetof(FrameHeader, batch_end)));
    a_.jb(next, kNear);
    scalars_.clear();
    scalars_.end_reservations();
    registers_.end_reservations();
}

void Emitter::load_residents(const Sweep& sweep) {
    constexpr size_t kMostPointers = 4;
    registers_.reserve(most_used_invariants(program_, sweep, ir::Type::word), registers_needed(program_, sweep));
    scalars_.clear();
    for (Id id = sweep.begin; id < sweep.end; ++id)
        if (shares_offsets(id)) return;
    const std::vector<Id> pointers = most_used_invariants(program_, sweep, ir::Type::pointer);
    for (size_t i = 0; i < std::min(pointers.size(), kMostPointers); ++i)
        fetch_pointer(scalars_.reserve({pointers[i]}), pointers[i]);
}

// The position of the label that the vector last set out for. Once it has passed that label, this is out of date and
// matches nothing ahead.
Xbyak::Address Emitter::destination_of_vector() const { return a_.dword[kCarried]; }

void Emitter::resume(const Sweep& sweep) {
    if (sweep.may_be_skipped) {
        a_.cmp(destination_of_vector(), sweep.end);
        a_.jae(pass_end_, kNear);
    }
    for (const Id entry : sweep.entries) {
        a_.cmp(destination_of_vector(), entry);
        a_.je(labels_[program_[entry].immediate], kNear);
    }
}

void Emitter::jump_to(uint32_t label, Id position) {
    const bool repeats_batch = program_[position].op == Op::loop_head && is_cut_loop(position);
    if (position < sweep_end_ && !repeats_batch) return a_.jmp(labels_[label], kNear);
    a_.mov(destination_of_vector(), position);
    if (repeats_batch) return a_.mov(header_field(a_, offsetof(FrameHeader, repeats)), 1);
    a_.jmp(pass_end_, kNear);
}

}  // namespace rastrum::jit::x86
