// Eight lanes. A mask is a vector whose lanes have all bits or none.
#include "jit/x86/emitter.h"

namespace rastrum::jit {
namespace x86 {
namespace {

constexpr int kAvx2Lanes = 8;

class Avx2Emitter final : public Emitter {
public:
    Avx2Emitter(const ir::Program& program, Cuts cuts)
        : Emitter(program, cuts, kAvx2Lanes, {.words = 0xffff, .masks = 0xffff}) {}

private:
    void emit_with_masks(Id id) override {
        const Instruction& instruction = program_[id];
        switch (instruction.op) {
            case Op::float_compare: return emit_compare(instruction);
            case Op::canonical_nan: return emit_canonical_nan(instruction.in[0]);
            case Op::select: return emit_select(instruction.in[0], instruction.in[1], instruction.in[2]);
            case Op::any: return emit_any(instruction.in[0]);
            default: return emit_binary(instruction);
        }
    }

    void emit_compare(const Instruction& instruction) {
        const Comparison comparison = choose_comparison(instruction);
        const Ymm first = use(comparison.first);
        const Source second = source(comparison.second);
        a_.vcmpps(define(), first, second, comparison.predicate);
    }

    void emit_canonical_nan(Id value) {
        const Ymm operand = use(value);
        const Ymm is_nan = temporary();
        a_.vcmpps(is_nan, operand, operand, kUnordered);
        a_.vorps(define(), operand, is_nan);
    }

    void emit_select(Id condition, Id if_true, Id if_false) {
        const Ymm mask = use(condition);
        if (is_constant(if_true, 0)) {
            const Source kept = source(if_false);
            return a_.vandnps(define(), mask, kept);
        }
        if (is_constant(if_false, 0)) {
            const Source kept = source(if_true);
            return a_.vandps(define(), mask, kept);
        }
        const Ymm first = use(if_false);
        const Source second = source(if_true);
        a_.vblendvps(define(), first, second, mask);
    }

    void emit_any(Id mask) {
        any_to_scratch(mask);
        const Ymm result = define();
        a_.vmovd(Xmm(result.getIdx()), kScratch.cvt32());
        a_.vpbroadcastd(result, Xmm(result.getIdx()));
    }

    void transfer_mask(const Transfer& transfer) override { transfer_vector(transfer); }

    void test_mask(Register mask, bool needs_carry) override {
        a_.vtestps(vector(mask), needs_carry ? Source(literal(ir::kAllBits)) : Source(vector(mask)));
    }

    void mask_to_bits(const Xbyak::Reg32& bits, Register mask) override { a_.vmovmskps(bits, vector(mask)); }

    void round(const Ymm& result, const Xbyak::Operand& operand, uint8_t control) override {
        a_.vroundps(result, operand, control);
    }

    Xmm pack_halves(const Ymm& result, const Ymm& words) override {
        a_.vpshufb(result, words, a_.ptr[table(0x05040100, 0x08080808, 2, lanes_)]);
        a_.vpermq(result, result, 0b10'00);
        return Xmm(result.getIdx());
    }

    // A broadcast needs only a load port, and a blend can go to any vector port.
    void load_pieces(const Ymm& result, int piece_bytes, Addresser address) override {
        const Ymm spare = temporary();
        const int words = piece_bytes / kWordBytes;
        for (int i = 0; i < lanes_ / words; ++i) {
            const Xbyak::Address piece = a_.ptr[address(i)];
            const Ymm& target = i == 0 ? result : spare;
            words == 1 ? a_.vbroadcastss(target, piece) : a_.vbroadcastsd(target, piece);
            if (i > 0) a_.vblendps(result, result, spare, ((1 << words) - 1) << (i * words));
        }
    }

    void insert_quad(const Ymm& result, const Xbyak::Operand& operand, int quad) override {
        a_.vinsertf128(result, result, operand, quad);
    }

    void extract_quad(const Xbyak::Operand& result, const Ymm& operand, int quad) override {
        a_.vextractf128(result, operand, quad);
    }

    // vmaskmovps is microcoded on AMD CPUs.
    void blend_into(const RegExp& address, const Xmm& value, const Xmm& mask, const Xmm& spare) {
        a_.vmovups(spare, a_.ptr[address]);
        a_.vblendvps(spare, spare, value, mask);
        a_.vmovups(a_.ptr[address], spare);
    }

    void store_masked(const RegExp& address, const Ymm& value, Register mask) override {
        blend_into(address, value, vector(mask), temporary());
    }

    void store_quads_masked(Addresser address, const Ymm& value, Register mask) override {
        const Xmm spare(registers_.temporary()), high_value(registers_.temporary()), high_mask(registers_.temporary());
        extract_quad(high_value, value, 1);
        extract_quad(high_mask, vector(mask), 1);
        blend_into(address(0), Xmm(value.getIdx()), Xmm(mask), spare);
        blend_into(address(1), high_value, high_mask, spare);
    }
};

}  // namespace
}  // namespace x86

MachineCode generate_avx2(const ir::Program& program, Cuts cuts) { return x86::Avx2Emitter(program, cuts).run(); }

}  // namespace rastrum::jit
