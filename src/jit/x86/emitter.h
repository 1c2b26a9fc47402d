// Turns a flat program into x86 code. What AVX2 and AVX-512 do alike is here; each supplies the rest, chiefly masks.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <vector>

#include "base/function_ref.h"
#include "jit/allocator.h"
#include "jit/machine_code.h"
#include "jit/sweeps.h"
#include "jit/x86/assembler.h"
#include "jit/x86/scalar_cache.h"

namespace rastrum::jit::x86 {

using ir::Instruction;
using ir::Op;
using Xbyak::RegExp;
using Xbyak::Xmm;
using Xbyak::Ymm;

inline constexpr int kWordBytes = 4;
inline constexpr uint32_t kBatchItems = 128;
// A line more than a batch, so that a vector's slots fall in different sets of the cache.
inline constexpr size_t kCarriedSlotBytes = kBatchItems * kWordBytes + 64;

// A vector in a register or in memory.
class Source {
public:
    Source(const Ymm& vector) : vector_(vector) {}
    Source(const Xbyak::Address& address) : address_(address) {}

    operator const Xbyak::Operand&() const {
        if (address_) return *address_;
        return vector_;
    }

private:
    Ymm vector_;
    std::optional<Xbyak::Address> address_;
};

class Emitter : private Mover {
public:
    MachineCode run();

protected:
    // Emits what it takes to address the nth of something. The result lasts until the next call.
    using Addresser = FunctionRef<RegExp(int)>;

    struct Comparison {
        Id first, second;
        uint8_t predicate;
    };

    Emitter(const ir::Program& program, Cuts cuts, int lanes, RegisterFile file);

    // An instruction that makes or reads a mask, other than a store or a jump.
    virtual void emit_with_masks(Id id) = 0;
    virtual void transfer_mask(const Transfer& transfer) = 0;
    // Sets the zero flag if no lane is set. If asked, sets the carry flag if all are.
    virtual void test_mask(Register mask, bool needs_carry) = 0;
    virtual void mask_to_bits(const Xbyak::Reg32& bits, Register mask) = 0;
    virtual void round(const Ymm& result, const Xbyak::Operand& source, uint8_t control) = 0;
    // Puts the low halves of the words side by side, and gives the part of `result` that they fill.
    virtual Xmm pack_halves(const Ymm& result, const Ymm& words) = 0;
    // Fills a vector with pieces of 4 or 8 bytes.
    virtual void load_pieces(const Ymm& result, int piece_bytes, Addresser address) = 0;
    virtual void insert_quad(const Ymm& result, const Xbyak::Operand& source, int quad) = 0;
    virtual void extract_quad(const Xbyak::Operand& result, const Ymm& source, int quad) = 0;
    virtual void store_masked(const RegExp& address, const Ymm& value, Register mask) = 0;
    virtual void store_quads_masked(Addresser address, const Ymm& value, Register mask) = 0;

    Ymm vector(Register index) const;
    Ymm use(Id value) { return vector(registers_.use(value)); }
    Ymm define() { return vector(registers_.define()); }
    Ymm temporary() { return vector(registers_.temporary()); }
    // Uses memory where it can. Ask for it after the instruction's other operands.
    Source source(Id value, bool can_broadcast = true);
    // The word in every lane.
    Xbyak::Address literal(uint32_t bits);
    // `size` constant words, of which the ith is first + i % period * step.
    RegExp table(uint32_t first, uint32_t step, int period, int size);
    // Where the value is when it is in no register.
    RegExp home(Id value);
    bool is_constant(Id value, uint32_t bits) const;
    // Only the second of two operands can stay in memory.
    bool prefers_swap(const Instruction& instruction) const;

    void transfer_vector(const Transfer& transfer);
    void emit_binary(const Instruction& instruction);
    // Sets kScratch's low word to all ones if any lane is set, and to zero if not.
    void any_to_scratch(Id mask);
    Comparison choose_comparison(const Instruction& instruction) const;

    static constexpr uint8_t kUnordered = 3;

    const ir::Program& program_;
    const int lanes_;
    ir::Flow flow_;
    std::vector<Sweep> sweeps_;
    Assembler a_;
    Allocator registers_;

private:
    // emitter.cpp
    void emit(Id id);
    void emit_jump(Id id);
    void emit_conditional_jump(const Instruction& jump);
    void emit_label(Id id);
    std::vector<Transfer> path_to(uint32_t label, Id position);
    void branch(ir::JumpWhen when, const Xbyak::Label& label);

    // sweep_loops.cpp
    void emit_body();
    void emit_sweeps();
    bool is_cut_loop(Id head) const;
    void emit_sweep(const Sweep& sweep);
    void load_residents(const Sweep& sweep);
    Xbyak::Address destination_of_vector() const;
    void resume(const Sweep& sweep);
    void jump_to(uint32_t label, Id position);

    // operands.cpp
    void transfer(const Transfer& transfer) override;
    int vector_bytes() const { return lanes_ * kWordBytes; }
    bool has_embedded_broadcast() const { return lanes_ == 16; }
    // Whether memory has one word for it, not a vector.
    bool is_scalar(Id value) const;
    bool can_stay_in_memory(Id value, bool can_broadcast = true) const;
    RegExp lane_address(Id value, int lane);
    RegExp literal_address(uint32_t bits);
    Xbyak::Reg64 pointer(Id value);
    void fetch_pointer(const Xbyak::Reg64& result, Id value);
    void keep_pointer(Id value);
    Xbyak::Reg64 lane_of(Id value, int lane);
    RegExp first_item(Id base, uint32_t stride);
    RegExp local_address(uint32_t word) const;
    RegExp slot_address(Id value);

    // arithmetic.cpp
    void emit_lanewise(Id id);
    void emit_unary(const Instruction& instruction);
    void emit_half_conversion(const Instruction& instruction);
    void emit_shift(const Instruction& instruction);
    void emit_fma(Id id);
    void emit_item_index();
    void encode_binary(Op op, const Ymm& result, const Ymm& first, const Xbyak::Operand& second);

    // memory_access.cpp
    using Rows = std::array<Ymm, 4>;
    void emit_load_words(Id id);
    void emit_uniform_gather(Id id);
    bool shares_offsets(Id gather) const;
    Rows load_columns(unsigned wanted, Addresser item);
    void load_quads(const Ymm& result, Addresser quad);
    Rows transpose(const Rows& rows, unsigned wanted);
    RegExp quad_address(const Instruction& access, Id offsets, int quad);
    void emit_load_quads(Id id);
    void emit_store_quads(const Instruction& store);
    void emit_store_items(const Instruction& store);
    Rows interleave(std::span<const Id> words);
    void scatter(const Rows& rows, int count, bool is_masked, Addresser item);
    void store_piece(const RegExp& address, const Xmm& quad, int first_word, int count);
    RegExp local_in_lane(const Instruction& access, int lane);
    void emit_load_local(Id id);
    void emit_store_local(const Instruction& store);
    void emit_clear_locals(const Instruction& clear);

    ScalarCache scalars_;
    std::vector<uint32_t> pointer_places_;  // For a hoisted pointer, where it is in the frame.
    size_t locals_start_ = sizeof(FrameHeader);
    std::vector<Xbyak::Label> labels_;
    std::vector<uint32_t> constants_;
    std::map<std::array<uint32_t, 3>, size_t> constant_offsets_;
    Xbyak::Label pass_end_;
    Id sweep_end_ = ir::kNoId;
    bool reachable_ = true;
};

}  // namespace rastrum::jit::x86
