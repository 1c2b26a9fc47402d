// Rewrites that change no bit, other than which NaN arithmetic gives. Commutative operations have constants last.
#include <bit>
#include <cmath>

#include "ir/simplifier.h"

namespace rastrum::ir {
namespace {

constexpr uint32_t kFloatOne = std::bit_cast<uint32_t>(1.0F);

class Rewriter {
public:
    Rewriter(Simplifier& simplifier, Instruction& instruction)
        : s_(simplifier),
          instruction_(instruction),
          a_(instruction.in[0]),
          b_(instruction.in[1]),
          c_(instruction.in[2]) {}

    Id apply();

private:
    template <class... Ids>
    Id become(Op op, Ids... operands) {
        return s_.value(op, instruction_.type, operands...);
    }
    Id literal(uint32_t bits) { return s_.constant(instruction_.type, bits); }
    std::optional<Id> negated(Id id) const { return s_.without_xor(id, kSignBit); }
    std::optional<Id> inverted(Id id) const { return s_.without_xor(id, kAllBits); }

    void ignore_nan_bits();
    Id float_sum();
    Id float_quotient();
    Id fused();
    bool is_within_limit() const;
    Id comparison();
    Id conversion();
    Id sum();
    Id product();
    Id conjunction();
    Id disjunction();
    Id exclusive();
    Id clearing();
    Id selection();
    Id swizzle();
    Id merge_constants();

    Simplifier& s_;
    Instruction& instruction_;
    Id &a_, &b_, &c_;
};

Id Rewriter::apply() {
    switch (instruction_.op) {
        case Op::float_add:
        case Op::float_subtract: return float_sum();
        case Op::float_multiply: ignore_nan_bits(); return s_.is(b_, kFloatOne) ? a_ : kNoId;
        case Op::float_divide: return float_quotient();
        case Op::float_fma: return fused();
        case Op::float_sqrt:
        case Op::float_round: ignore_nan_bits(); return kNoId;
        case Op::float_compare: return comparison();
        case Op::half_to_float:
            if (s_[a_].op == Op::bit_and && s_.is(s_[a_].in[1], 0xffff)) a_ = s_[a_].in[0];
            return kNoId;
        case Op::truncate_to_int:
        case Op::round_to_int: return conversion();
        case Op::canonical_nan: return s_.facts(a_).never_nan || s_[a_].op == Op::canonical_nan ? a_ : kNoId;
        case Op::add: return sum();
        case Op::subtract:
            if (const std::optional<uint32_t> bits = s_.constant_of(b_)) return become(Op::add, a_, literal(0 - *bits));
            return a_ == b_ ? literal(0) : kNoId;
        case Op::multiply: return product();
        case Op::bit_and: return conjunction();
        case Op::bit_or: return disjunction();
        case Op::bit_xor: return exclusive();
        case Op::bit_clear: return clearing();
        case Op::shift_left:
        case Op::shift_right:
        case Op::shift_right_signed: return s_.is(b_, 0) || s_.is(a_, 0) ? a_ : kNoId;
        case Op::float_min:
        case Op::float_max:
            if (is_within_limit()) return a_;
            [[fallthrough]];
        case Op::min_signed:
        case Op::max_signed:
        case Op::min_unsigned:
        case Op::max_unsigned: return a_ == b_ || (s_[a_].op == instruction_.op && s_[a_].in[1] == b_) ? a_ : kNoId;
        case Op::equal: return a_ == b_ ? literal(kAllBits) : kNoId;
        case Op::greater: return a_ == b_ ? literal(0) : kNoId;
        case Op::select: return selection();
        case Op::swizzle: return swizzle();
        case Op::any: return s_.facts(a_).uniform ? a_ : kNoId;
        default: return kNoId;
    }
}

void Rewriter::ignore_nan_bits() {
    for (Id& operand : instruction_.operands())
        if (s_[operand].op == Op::canonical_nan) operand = s_[operand].in[0];
}

Id Rewriter::float_sum() {
    ignore_nan_bits();
    const bool adds = instruction_.op == Op::float_add;
    // x + 0 is not x where x is -0.
    if (s_.is(b_, adds ? kSignBit : 0)) return a_;
    if (const std::optional<Id> b = negated(b_)) return become(adds ? Op::float_subtract : Op::float_add, a_, *b);
    if (const std::optional<Id> a = negated(a_); a && adds) return become(Op::float_subtract, b_, *a);
    return kNoId;
}

Id Rewriter::float_quotient() {
    ignore_nan_bits();
    const uint32_t bits = s_.constant_of(b_).value_or(0);
    const auto divisor = std::bit_cast<float>(bits);
    const bool has_exact_reciprocal = bits << 9 == 0 && std::isnormal(divisor) && std::isnormal(1 / divisor);
    return has_exact_reciprocal ? become(Op::float_multiply, a_, literal(std::bit_cast<uint32_t>(1 / divisor))) : kNoId;
}

Id Rewriter::fused() {
    ignore_nan_bits();
    if (instruction_.immediate == 0 && s_.is(b_, kFloatOne)) return become(Op::float_add, a_, c_);
    if (instruction_.immediate == 0 && s_.is(c_, kSignBit)) return become(Op::float_multiply, a_, b_);
    for (int i = 0; i < 3; ++i) {
        if (const std::optional<Id> positive = negated(instruction_.in[i])) {
            instruction_.in[i] = *positive;
            instruction_.immediate ^= i == 2 ? kNegateAddend : kNegateProduct;
        }
    }
    return kNoId;
}

bool Rewriter::is_within_limit() const {
    const uint32_t most = s_.facts(a_).most, limit = s_.constant_of(b_).value_or(kAllBits);
    if (most > kInfinityBits || limit > kInfinityBits) return false;
    return instruction_.op == Op::float_min ? most <= limit : limit == 0;
}

Id Rewriter::comparison() {
    ignore_nan_bits();
    if (a_ != b_ || !s_.facts(a_).never_nan) return kNoId;
    const auto relation = Relation(instruction_.immediate);
    return literal(relation == Relation::equal || relation == Relation::less_equal ? kAllBits : 0);
}

Id Rewriter::conversion() {
    ignore_nan_bits();
    const Instruction source = s_[a_];
    if (source.op != Op::float_round) return kNoId;
    if (Rounding(source.immediate) == Rounding::nearest) return become(Op::round_to_int, source.in[0]);
    return Rounding(source.immediate) == Rounding::towards_zero ? become(Op::truncate_to_int, source.in[0]) : kNoId;
}

// (x op c) op d is x op (c op d).
Id Rewriter::merge_constants() {
    const Instruction inner = s_[a_];
    if (inner.op != instruction_.op || !s_.constant_of(b_) || !s_.constant_of(inner.in[1])) return kNoId;
    return become(inner.op, inner.in[0], become(inner.op, inner.in[1], b_));
}

Id Rewriter::sum() { return s_.is(b_, 0) ? a_ : merge_constants(); }

Id Rewriter::product() {
    const std::optional<uint32_t> factor = s_.constant_of(b_);
    if (!factor) return kNoId;
    if (*factor == 0) return b_;
    return std::has_single_bit(*factor) ? become(Op::shift_left, a_, literal(std::countr_zero(*factor))) : kNoId;
}

Id Rewriter::conjunction() {
    if (const std::optional<uint32_t> bits = s_.constant_of(b_)) {
        const uint32_t possible = ones_up_to(s_.facts(a_).most);
        if ((possible & *bits) == 0) return literal(0);
        return (possible & ~*bits) == 0 ? a_ : merge_constants();
    }
    if (a_ == b_) return a_;
    if (const std::optional<Id> a = inverted(a_)) return become(Op::bit_clear, *a, b_);
    if (const std::optional<Id> b = inverted(b_)) return become(Op::bit_clear, *b, a_);
    return kNoId;
}

Id Rewriter::disjunction() {
    if (a_ == b_ || s_.is(b_, 0)) return a_;
    if (s_.is(b_, kAllBits)) return b_;
    const std::optional<Id> a = inverted(a_), b = inverted(b_);
    if (a && b) return become(Op::bit_xor, become(Op::bit_and, *a, *b), literal(kAllBits));
    return merge_constants();
}

Id Rewriter::exclusive() {
    if (a_ == b_) return literal(0);
    return s_.is(b_, 0) ? a_ : merge_constants();
}

Id Rewriter::clearing() {
    if (a_ == b_ || s_.is(b_, 0)) return literal(0);
    if (const std::optional<uint32_t> bits = s_.constant_of(a_)) return become(Op::bit_and, b_, literal(~*bits));
    if (s_.is(b_, kAllBits)) return become(Op::bit_xor, a_, b_);
    if (const std::optional<Id> a = inverted(a_)) return become(Op::bit_and, *a, b_);
    if (const std::optional<Id> b = inverted(b_))
        return become(Op::bit_xor, become(Op::bit_or, a_, *b), literal(kAllBits));
    return kNoId;
}

Id Rewriter::selection() {
    if (const std::optional<uint32_t> condition = s_.constant_of(a_)) return *condition ? b_ : c_;
    if (const std::optional<Id> condition = inverted(a_)) return become(Op::select, *condition, c_, b_);
    const auto asks_again = [&](Id id) { return s_[id].op == Op::select && s_[id].in[0] == a_; };
    if (asks_again(b_)) b_ = s_[b_].in[1];
    if (asks_again(c_)) c_ = s_[c_].in[2];
    return b_ == c_ ? b_ : kNoId;
}

Id Rewriter::swizzle() {
    constexpr uint32_t kInPlace = 0b11'10'01'00;
    if (s_[a_].op == Op::swizzle) {
        uint32_t sources = 0;
        for (int shift = 0; shift < 8; shift += 2)
            sources |= (s_[a_].immediate >> (instruction_.immediate >> shift & 3) * 2 & 3) << shift;
        instruction_.immediate = sources;
        a_ = s_[a_].in[0];
    }
    return s_.facts(a_).uniform || instruction_.immediate == kInPlace ? a_ : kNoId;
}

}  // namespace

Id apply_identities(Simplifier& simplifier, Instruction& instruction) {
    return Rewriter(simplifier, instruction).apply();
}

}  // namespace rastrum::ir
