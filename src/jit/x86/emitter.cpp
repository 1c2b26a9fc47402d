#include "jit/x86/emitter.h"

#include <cstddef>

#include "base/memory.h"

namespace rastrum::jit::x86 {
namespace {

constexpr size_t kBytesPerInstruction = 16;

}  // namespace

Emitter::Emitter(const ir::Program& program, Cuts cuts, int lanes, RegisterFile file)
    : program_(program),
      lanes_(lanes),
      flow_(program),
      sweeps_(plan_sweeps(program, flow_, cuts)),
      a_(256 + program.size() * kBytesPerInstruction),
      registers_(program, flow_, sweeps_, file, *this),
      scalars_(program.label_count),
      pointer_places_(program.body),
      labels_(program.label_count),
      constants_(1) {
    for (Id id = 0; id < program.body; ++id) {
        if (program[id].op != Op::load_pointer || program[program[id].in[0]].op == Op::arguments) continue;
        pointer_places_[id] = uint32_t(locals_start_);
        locals_start_ += sizeof(void*);
    }
    locals_start_ = round_up(locals_start_, alignof(FrameHeader));
}

MachineCode Emitter::run() {
    a_.endbr64();
    ScalarCache::save_registers(a_);
    for (Id id = 0; id < program_.body; ++id) emit(id);
    registers_.store_all();
    scalars_.clear();
    emit_body();
    a_.vzeroupper();
    ScalarCache::restore_registers(a_);
    a_.ret();
    const size_t vectors = size_t{program_.local_words} + registers_.slot_count(false);
    const size_t shared_bytes = round_up(locals_start_ + vectors * vector_bytes(), alignof(FrameHeader));
    const size_t carried_bytes = sweeps_.size() > 1 ? (1 + registers_.slot_count(true)) * kCarriedSlotBytes : 0;
    constants_[0] = uint32_t(shared_bytes);
    return {a_.finish(), std::move(constants_), shared_bytes + carried_bytes};
}

void Emitter::emit(Id id) {
    const Instruction& instruction = program_[id];
    const auto& in = instruction.in;
    registers_.begin(id);
    switch (instruction.op) {
        case Op::constant:
        case Op::arguments:
        case Op::load_word:
        case Op::load_item:
        case Op::word:
        case Op::variable: break;
        case Op::load_pointer: keep_pointer(id); break;
        case Op::item_index: emit_item_index(); break;
        case Op::load_items:
        case Op::gather: emit_load_words(id); break;
        case Op::load_quads: emit_load_quads(id); break;
        case Op::load_local: emit_load_local(id); break;
        case Op::read: registers_.bind(id, registers_.take(in[0])); break;
        case Op::write:
            scalars_.forget(in[0]);
            registers_.assign(in[0], in[1]);
            break;
        case Op::store_items: emit_store_items(instruction); break;
        case Op::store_quads: emit_store_quads(instruction); break;
        case Op::store_local: emit_store_local(instruction); break;
        case Op::clear_locals: emit_clear_locals(instruction); break;
        case Op::report:
            any_to_scratch(in[0]);
            a_.or_(a_.dword[kFrame + offsetof(FrameHeader, exhausted)], kScratch.cvt32());
            break;
        case Op::label: emit_label(id); break;
        case Op::jump:
        case Op::repeat: emit_jump(id); break;
        case Op::jump_if: emit_conditional_jump(instruction); break;
        case Op::loop_head:
            registers_.enter_loop(instruction.immediate, flow_.destination(instruction));
            scalars_.clear();
            if (!is_cut_loop(id)) a_.L(labels_[instruction.immediate]);
            break;
        default: emit_lanewise(id);
    }
    registers_.finish();
}

void Emitter::any_to_scratch(Id mask) {
    mask_to_bits(kScratch.cvt32(), registers_.use(mask));
    a_.neg(kScratch.cvt32());
    a_.sbb(kScratch.cvt32(), kScratch.cvt32());
}

std::vector<Transfer> Emitter::path_to(uint32_t label, Id position) {
    scalars_.path_to(label);
    return registers_.path_to(label, position);
}

void Emitter::emit_jump(Id id) {
    const Instruction& jump = program_[id];
    const Id destination = jump.op == Op::repeat ? flow_.loop_around(id) : flow_.destination(jump);
    if (!reachable_ || destination == id + 1) return;
    for (const Transfer& step : path_to(jump.immediate, destination)) transfer(step);
    jump_to(jump.immediate, destination);
    reachable_ = false;
}

void Emitter::emit_conditional_jump(const Instruction& jump) {
    const auto when = ir::JumpWhen(jump.detail);
    test_mask(registers_.use(jump.in[0]), when >= ir::JumpWhen::all_set);
    const Id destination = flow_.destination(jump);
    const std::vector<Transfer> path = path_to(jump.immediate, destination);
    if (path.empty() && destination < sweep_end_) return branch(when, labels_[jump.immediate]);
    Xbyak::Label stay;
    branch(opposite(when), stay);
    for (const Transfer& step : path) transfer(step);
    jump_to(jump.immediate, destination);
    a_.L(stay);
}

void Emitter::emit_label(Id id) {
    const uint32_t label = program_[id].immediate;
    if (reachable_)
        for (const Transfer& step : path_to(label, id)) transfer(step);
    a_.L(labels_[label]);
    registers_.arrive(label);
    scalars_.arrive(label);
    reachable_ = true;
}

void Emitter::branch(ir::JumpWhen when, const Xbyak::Label& label) {
    switch (when) {
        case ir::JumpWhen::none_set: return a_.jz(label, kNear);
        case ir::JumpWhen::any_set: return a_.jnz(label, kNear);
        case ir::JumpWhen::all_set: return a_.jc(label, kNear);
        case ir::JumpWhen::any_clear: return a_.jnc(label, kNear);
    }
}

}  // namespace rastrum::jit::x86
