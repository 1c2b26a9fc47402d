// Sixteen lanes, with masks in k1 to k7. Needs AVX-512 F, VL, DQ and BW.
#include "jit/x86/emitter.h"

namespace rastrum::jit {
namespace x86 {
namespace {

using Xbyak::Opmask;

constexpr int kAvx512Lanes = 16;
// The allocator's number for k0, which cannot mask an instruction.
constexpr Register kMaskBase = 32;

Opmask opmask(Register index) { return Opmask(index - kMaskBase); }

class Avx512Emitter final : public Emitter {
public:
    Avx512Emitter(const ir::Program& program, Cuts cuts)
        : Emitter(program, cuts, kAvx512Lanes, {.words = 0xffffffff, .masks = RegisterSet{0xfe} << kMaskBase}) {}

private:
    Opmask use_mask(Id value) { return opmask(registers_.use(value)); }
    Opmask define_mask() { return opmask(registers_.define()); }
    Opmask temporary_mask() { return opmask(registers_.temporary(ir::Type::mask)); }

    void emit_with_masks(Id id) override {
        const Instruction& instruction = program_[id];
        switch (instruction.op) {
            case Op::float_compare: return emit_compare(instruction);
            case Op::equal:
            case Op::greater: return emit_integer_compare(instruction);
            case Op::canonical_nan: return emit_canonical_nan(instruction.in[0]);
            case Op::select: return emit_select(instruction.in[0], instruction.in[1], instruction.in[2]);
            case Op::any: any_to_scratch(instruction.in[0]); return a_.kmovw(define_mask(), kScratch.cvt32());
            default: return emit_logic(instruction);
        }
    }

    void emit_compare(const Instruction& instruction) {
        const Comparison comparison = choose_comparison(instruction);
        const Ymm first = use(comparison.first);
        const Source second = source(comparison.second);
        a_.vcmpps(define_mask(), first, second, comparison.predicate);
    }

    void emit_integer_compare(const Instruction& instruction) {
        constexpr uint8_t kEqual = 0, kLess = 1, kGreater = 6;
        const bool swaps = prefers_swap(instruction);
        const Ymm first = use(instruction.in[swaps ? 1 : 0]);
        const Source second = source(instruction.in[swaps ? 0 : 1]);
        a_.vpcmpd(define_mask(), first, second, instruction.op == Op::equal ? kEqual : swaps ? kLess : kGreater);
    }

    void emit_canonical_nan(Id value) {
        const Ymm operand = use(value);
        const Opmask is_nan = temporary_mask();
        a_.vcmpps(is_nan, operand, operand, kUnordered);
        a_.vblendmps(define() | is_nan, operand, literal(ir::kAllBits));
    }

    void emit_select(Id condition, Id if_true, Id if_false) {
        const Opmask mask = use_mask(condition);
        const Ymm first = use(if_false);
        const Source second = source(if_true);
        a_.vblendmps(define() | mask, first, second);
    }

    void emit_logic(const Instruction& instruction) {
        const Opmask first = use_mask(instruction.in[0]);
        if (instruction.op == Op::bit_xor && is_constant(instruction.in[1], ir::kAllBits))
            return a_.knotw(define_mask(), first);
        const Opmask second = use_mask(instruction.in[1]);
        const Opmask result = define_mask();
        switch (instruction.op) {
            case Op::bit_and: return a_.kandw(result, first, second);
            case Op::bit_or: return a_.korw(result, first, second);
            case Op::bit_xor: return a_.kxorw(result, first, second);
            default: return a_.kandnw(result, first, second);
        }
    }

    void transfer_mask(const Transfer& transfer) override {
        const auto [value, from, to] = transfer;
        if (to == kInMemory) return a_.kmovw(a_.ptr[home(value)], opmask(from));
        if (from == kInMemory) return a_.kmovw(opmask(to), a_.ptr[home(value)]);
        a_.kmovw(opmask(to), opmask(from));
    }

    void test_mask(Register mask, bool /*needs_carry*/) override { a_.kortestw(opmask(mask), opmask(mask)); }

    void mask_to_bits(const Xbyak::Reg32& bits, Register mask) override { a_.kmovw(bits, opmask(mask)); }

    void round(const Ymm& result, const Xbyak::Operand& operand, uint8_t control) override {
        a_.vrndscaleps(result, operand, control);
    }

    Xmm pack_halves(const Ymm& result, const Ymm& words) override {
        a_.vpmovdw(Ymm(result.getIdx()), words);
        return Ymm(result.getIdx());
    }

    void load_pieces(const Ymm& result, int piece_bytes, Addresser address) override {
        const Xmm spare(registers_.temporary());
        for (int quad = 0; quad < 4; ++quad) {
            const Xmm part = quad == 0 ? Xmm(result.getIdx()) : spare;
            if (piece_bytes == kWordBytes) {
                a_.vmovss(part, a_.ptr[address(4 * quad)]);
                for (int i = 1; i < 4; ++i) a_.vinsertps(part, part, a_.ptr[address(4 * quad + i)], i << 4);
            } else {
                a_.vmovsd(part, a_.ptr[address(2 * quad)]);
                a_.vmovhps(part, part, a_.ptr[address(2 * quad + 1)]);
            }
            if (quad > 0) insert_quad(result, part, quad);
        }
    }

    void insert_quad(const Ymm& result, const Xbyak::Operand& operand, int quad) override {
        a_.vinsertf32x4(result, result, operand, quad);
    }

    void extract_quad(const Xbyak::Operand& result, const Ymm& operand, int quad) override {
        a_.vextractf32x4(result, operand, quad);
    }

    void store_masked(const RegExp& address, const Ymm& value, Register mask) override {
        a_.vmovups(a_.ptr[address] | opmask(mask), value);
    }

    void store_quads_masked(Addresser address, const Ymm& value, Register mask) override {
        const Xmm part(registers_.temporary());
        const Opmask part_mask = temporary_mask();
        a_.vmovups(a_.ptr[address(0)] | opmask(mask), Xmm(value.getIdx()));
        for (int quad = 1; quad < 4; ++quad) {
            extract_quad(part, value, quad);
            a_.kshiftrw(part_mask, opmask(mask), 4 * quad);
            a_.vmovups(a_.ptr[address(quad)] | part_mask, part);
        }
    }
};

}  // namespace
}  // namespace x86

MachineCode generate_avx512(const ir::Program& program, Cuts cuts) { return x86::Avx512Emitter(program, cuts).run(); }

}  // namespace rastrum::jit
