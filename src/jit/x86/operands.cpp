// Where values are, and how an instruction names them.
#include <bit>

#include "base/memory.h"
#include "jit/x86/emitter.h"

namespace rastrum::jit::x86 {

Ymm Emitter::vector(Register index) const {
    return Ymm(index, lanes_ == 16 ? Xbyak::Operand::ZMM : Xbyak::Operand::YMM, 8 * vector_bytes());
}

bool Emitter::is_constant(Id value, uint32_t bits) const {
    return program_[value].op == Op::constant && program_[value].immediate == bits;
}

bool Emitter::is_scalar(Id value) const {
    return program_[value].op == Op::load_word || (program_[value].op == Op::constant && has_embedded_broadcast());
}

bool Emitter::can_stay_in_memory(Id value, bool can_broadcast) const {
    return !registers_.in_register(value) && (!is_scalar(value) || (can_broadcast && has_embedded_broadcast()));
}

Source Emitter::source(Id value, bool can_broadcast) {
    if (!can_stay_in_memory(value, can_broadcast)) return use(value);
    return is_scalar(value) ? a_.ptr_b[home(value)] : a_.ptr[home(value)];
}

bool Emitter::prefers_swap(const Instruction& instruction) const {
    return can_stay_in_memory(instruction.in[0]) && !can_stay_in_memory(instruction.in[1]);
}

void Emitter::transfer(const Transfer& transfer) {
    if (program_[transfer.value].type == ir::Type::mask) return transfer_mask(transfer);
    transfer_vector(transfer);
}

void Emitter::transfer_vector(const Transfer& transfer) {
    const auto [value, from, to] = transfer;
    if (to == kInMemory) return a_.vmovaps(a_.ptr[slot_address(value)], vector(from));
    if (from != kInMemory) return a_.vmovaps(vector(to), vector(from));
    if (is_constant(value, 0)) return a_.vxorps(Xmm(to), Xmm(to), Xmm(to));
    if (is_scalar(value)) return a_.vbroadcastss(vector(to), a_.ptr[home(value)]);
    a_.vmovups(vector(to), a_.ptr[home(value)]);
}

RegExp Emitter::home(Id value) {
    const Instruction& instruction = program_[value];
    switch (instruction.op) {
        case Op::constant: return literal_address(instruction.immediate);
        case Op::load_word: return pointer(instruction.in[0]) + instruction.immediate;
        case Op::load_item: return first_item(instruction.in[0], kWordBytes) + instruction.immediate;
        default: return slot_address(value);
    }
}

RegExp Emitter::lane_address(Id value, int lane) {
    registers_.store(value);
    return home(value) + (is_scalar(value) ? 0 : lane * kWordBytes);
}

RegExp Emitter::local_address(uint32_t word) const { return kFrame + (locals_start_ + size_t{word} * vector_bytes()); }

RegExp Emitter::slot_address(Id value) {
    const uint32_t slot = registers_.slot(value);
    if (registers_.is_carried(value)) return kCarried + (1 + slot) * kCarriedSlotBytes;
    return local_address(program_.local_words + slot);
}

RegExp Emitter::table(uint32_t first, uint32_t step, int period, int size) {
    const size_t start = round_up(constants_.size(), size_t(size));
    const auto [entry, is_new] = constant_offsets_.try_emplace({first, step, uint32_t(period)}, start * kWordBytes);
    if (is_new) {
        constants_.resize(start);
        for (int i = 0; i < size; ++i) constants_.push_back(first + i % period * step);
    }
    return kConstants + entry->second;
}

RegExp Emitter::literal_address(uint32_t bits) { return table(bits, 0, 1, has_embedded_broadcast() ? 1 : lanes_); }

Xbyak::Address Emitter::literal(uint32_t bits) {
    return (has_embedded_broadcast() ? a_.ptr_b : a_.ptr)[literal_address(bits)];
}

Xbyak::Reg64 Emitter::pointer(Id value) {
    if (program_[value].op == Op::arguments) return kArguments;
    if (const std::optional<Xbyak::Reg64> cached = scalars_.find({value})) return *cached;
    const Xbyak::Reg64 result = scalars_.claim({value});
    fetch_pointer(result, value);
    return result;
}

// A chain of pointers passes through one register, so that following it displaces nothing else.
void Emitter::fetch_pointer(const Xbyak::Reg64& result, Id value) {
    if (value < program_.body && pointer_places_[value] != 0)
        return a_.mov(result, a_.qword[kFrame + pointer_places_[value]]);
    const Id parent = program_[value].in[0];
    const std::optional<Xbyak::Reg64> base =
        program_[parent].op == Op::arguments ? kArguments : scalars_.find({parent});
    if (!base) fetch_pointer(result, parent);
    a_.mov(result, a_.qword[base.value_or(result) + program_[value].immediate]);
}

// The end of a chain is worked out once, and is then a single load away.
void Emitter::keep_pointer(Id value) {
    if (value >= program_.body || pointer_places_[value] == 0) return;
    a_.mov(kScratch, a_.qword[pointer(program_[value].in[0]) + program_[value].immediate]);
    a_.mov(a_.qword[kFrame + pointer_places_[value]], kScratch);
}

Xbyak::Reg64 Emitter::lane_of(Id value, int lane) {
    const ScalarCache::Key key{value, uint32_t(lane)};
    if (const std::optional<Xbyak::Reg64> cached = scalars_.find(key)) return *cached;
    const RegExp address = lane_address(value, lane);
    const Xbyak::Reg64 result = scalars_.claim(key);
    a_.mov(result.cvt32(), a_.dword[address]);
    return result;
}

RegExp Emitter::first_item(Id base, uint32_t stride) {
    if (stride == 0) return pointer(base);
    if (stride <= 8 && std::has_single_bit(stride)) return pointer(base) + kFirstItem * int(stride);
    if (const std::optional<Xbyak::Reg64> cached = scalars_.find({base, stride})) return *cached;
    const Xbyak::Reg64 start = pointer(base);
    const Xbyak::Reg64 result = scalars_.claim({base, stride});
    a_.imul(result, kFirstItem, int(stride));
    a_.add(result, start);
    return result;
}

}  // namespace rastrum::jit::x86
