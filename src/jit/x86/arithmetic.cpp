#include <algorithm>

#include "jit/x86/emitter.h"

namespace rastrum::jit::x86 {
namespace {

// The digits say which operands are multiplied and added, as in the instructions' names.
enum FmaForm { k132, k213, k231 };
using FmaEncoder = void (Assembler::*)(const Xmm&, const Xmm&, const Xbyak::Operand&);

// By ir::FmaSigns, then by form.
constexpr std::array<std::array<FmaEncoder, 3>, 4> kFmaEncoders{{
    {&Assembler::vfmadd132ps, &Assembler::vfmadd213ps, &Assembler::vfmadd231ps},
    {&Assembler::vfnmadd132ps, &Assembler::vfnmadd213ps, &Assembler::vfnmadd231ps},
    {&Assembler::vfmsub132ps, &Assembler::vfmsub213ps, &Assembler::vfmsub231ps},
    {&Assembler::vfnmsub132ps, &Assembler::vfnmsub213ps, &Assembler::vfnmsub231ps},
}};

constexpr uint8_t kSuppressInexact = 8;

}  // namespace

Emitter::Comparison Emitter::choose_comparison(const Instruction& instruction) const {
    // By ir::Relation.
    constexpr std::array<uint8_t, 4> kPredicates{0x00, 0x04, 0x11, 0x12};  // EQ_OQ, NEQ_UQ, LT_OQ, LE_OQ
    constexpr std::array<uint8_t, 4> kMirrored{0x00, 0x04, 0x1e, 0x1d};    // EQ_OQ, NEQ_UQ, GT_OQ, GE_OQ
    if (prefers_swap(instruction)) return {instruction.in[1], instruction.in[0], kMirrored[instruction.immediate]};
    return {instruction.in[0], instruction.in[1], kPredicates[instruction.immediate]};
}

void Emitter::emit_lanewise(Id id) {
    const Instruction& instruction = program_[id];
    const Op op = instruction.op;
    if (instruction.type == ir::Type::mask || op == Op::select || op == Op::canonical_nan) return emit_with_masks(id);
    if (op == Op::float_fma) return emit_fma(id);
    if (op == Op::shift_left || op == Op::shift_right || op == Op::shift_right_signed) return emit_shift(instruction);
    if (op == Op::half_to_float || op == Op::float_to_half) return emit_half_conversion(instruction);
    if (instruction.arity == 1) return emit_unary(instruction);
    emit_binary(instruction);
}

void Emitter::emit_binary(const Instruction& instruction) {
    const bool swaps = is_commutative(instruction.op) && prefers_swap(instruction);
    const bool is_packed = instruction.op >= Op::multiply_low_16 && instruction.op <= Op::max_8;
    const Ymm first = use(instruction.in[swaps ? 1 : 0]);
    const Source second = source(instruction.in[swaps ? 0 : 1], !is_packed);
    encode_binary(instruction.op, define(), first, second);
}

void Emitter::encode_binary(Op op, const Ymm& result, const Ymm& first, const Xbyak::Operand& second) {
    switch (op) {
        case Op::float_add: return a_.vaddps(result, first, second);
        case Op::float_subtract: return a_.vsubps(result, first, second);
        case Op::float_multiply: return a_.vmulps(result, first, second);
        case Op::float_divide: return a_.vdivps(result, first, second);
        case Op::float_min: return a_.vminps(result, first, second);
        case Op::float_max: return a_.vmaxps(result, first, second);
        case Op::add: return a_.vpaddd(result, first, second);
        case Op::subtract: return a_.vpsubd(result, first, second);
        case Op::multiply: return a_.vpmulld(result, first, second);
        case Op::bit_and: return a_.vandps(result, first, second);
        case Op::bit_or: return a_.vorps(result, first, second);
        case Op::bit_xor: return a_.vxorps(result, first, second);
        case Op::bit_clear: return a_.vandnps(result, first, second);
        case Op::shift_left: return a_.vpsllvd(result, first, second);
        case Op::shift_right: return a_.vpsrlvd(result, first, second);
        case Op::shift_right_signed: return a_.vpsravd(result, first, second);
        case Op::min_signed: return a_.vpminsd(result, first, second);
        case Op::max_signed: return a_.vpmaxsd(result, first, second);
        case Op::min_unsigned: return a_.vpminud(result, first, second);
        case Op::max_unsigned: return a_.vpmaxud(result, first, second);
        case Op::equal: return a_.vpcmpeqd(result, first, second);
        case Op::greater: return a_.vpcmpgtd(result, first, second);
        case Op::multiply_low_16: return a_.vpmullw(result, first, second);
        case Op::multiply_high_16: return a_.vpmulhuw(result, first, second);
        case Op::add_saturated_8: return a_.vpaddusb(result, first, second);
        case Op::subtract_saturated_8: return a_.vpsubusb(result, first, second);
        case Op::min_8: return a_.vpminub(result, first, second);
        default: return a_.vpmaxub(result, first, second);
    }
}

void Emitter::emit_unary(const Instruction& instruction) {
    const uint32_t immediate = instruction.immediate;
    if (instruction.op == Op::shift_right_16 || instruction.op == Op::shuffle_bytes) {
        const Ymm operand = use(instruction.in[0]);
        if (instruction.op == Op::shift_right_16) return a_.vpsrlw(define(), operand, uint8_t(immediate));
        return a_.vpshufb(define(), operand, a_.ptr[table(immediate, 0x04040404, 4, lanes_)]);
    }
    const Source operand = source(instruction.in[0]);
    const Ymm result = define();
    switch (instruction.op) {
        case Op::float_sqrt: return a_.vsqrtps(result, operand);
        case Op::float_round: return round(result, operand, immediate | kSuppressInexact);
        case Op::truncate_to_int: return a_.vcvttps2dq(result, operand);
        case Op::round_to_int: return a_.vcvtps2dq(result, operand);
        case Op::int_to_float: return a_.vcvtdq2ps(result, operand);
        case Op::absolute: return a_.vpabsd(result, operand);
        default: return a_.vpshufd(result, operand, uint8_t(immediate));
    }
}

void Emitter::emit_half_conversion(const Instruction& instruction) {
    const Ymm operand = use(instruction.in[0]), result = define();
    if (instruction.op == Op::half_to_float) return a_.vcvtph2ps(result, pack_halves(result, operand));
    const Xmm halves(lanes_ == 16 ? Xbyak::Operand::YMM : Xbyak::Operand::XMM, result.getIdx());
    a_.vcvtps2ph(halves, operand, uint8_t(ir::Rounding::nearest));
    a_.vpmovzxwd(result, halves);
}

void Emitter::emit_shift(const Instruction& instruction) {
    const Instruction& count = program_[instruction.in[1]];
    if (count.op != Op::constant) return emit_binary(instruction);
    const Ymm operand = use(instruction.in[0]);
    const auto bits = uint8_t(count.immediate);
    if (instruction.op == Op::shift_left) return a_.vpslld(define(), operand, bits);
    if (instruction.op == Op::shift_right) return a_.vpsrld(define(), operand, bits);
    a_.vpsrad(define(), operand, bits);
}

// One operand is overwritten: best one that dies here, or else one that has to be loaded anyway.
void Emitter::emit_fma(Id id) {
    const auto& in = program_[id].in;
    const auto cost = [&](int i) {
        if (registers_.in_register(in[i])) return registers_.dies(in[i]) ? 0 : 3;
        return can_stay_in_memory(in[i]) ? 2 : 1;
    };
    const int overwritten = std::min({2, 0, 1}, [&](int i, int j) { return cost(i) < cost(j); });
    int second = overwritten == 0 ? 1 : 0;
    int third = overwritten == 2 ? 1 : 2;
    if (can_stay_in_memory(in[second])) std::swap(second, third);
    const FmaForm form = overwritten == 2 ? k231 : third == 2 ? k213 : k132;

    const Ymm factor = use(in[second]);
    const Source last = source(in[third]);
    const Register result = registers_.take(in[overwritten]);
    (a_.*kFmaEncoders[program_[id].immediate][form])(vector(result), factor, last);
    registers_.bind(id, result);
}

void Emitter::emit_item_index() {
    const Ymm result = define();
    const Xmm low(result.getIdx());
    a_.vmovd(low, kFirstItem.cvt32());
    a_.vpbroadcastd(result, low);
    a_.vpaddd(result, result, a_.ptr[table(0, 1, lanes_, lanes_)]);
}

}  // namespace rastrum::jit::x86
