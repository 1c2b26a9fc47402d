#include "jit/random_kernel.h"

#include <cstddef>
#include <random>
#include <vector>

#include "ir/back_ends.h"

namespace rastrum::test {
namespace {

using ir::as;
using ir::Bool;
using ir::F32;
using ir::I32;
using ir::Ptr;
using ir::U32;
using Data = RandomKernelData;

class KernelWriter {
public:
    KernelWriter(uint32_t seed, int size) : random_(seed), left_(size), reach_(4 << below(5)) {}

    void write() {
        scope_.words = {ir::item_index(), load_item(input())};
        scope_.masks = {scope_.words[1] < 0x40000000U};
        declare();
        while (left_ > 0) statement();
        U32 digest = 0U;
        for (int i = 0; i < 2 * reach_; ++i) digest = digest * 33U + word();
        for (const auto& variable : scope_.integers) digest = digest * 33U + variable.get();
        for (const auto& variable : scope_.floats) digest = digest * 33U + as<U32>(variable.get());
        store_item(base() + offsetof(Data, output), digest);
    }

private:
    struct Scope {
        std::vector<U32> words;
        std::vector<Bool> masks;
        std::vector<ir::Var<U32>> integers;
        std::vector<ir::Var<F32>> floats;
        std::vector<ir::Var<Bool>> flags;
        std::vector<ir::LocalArray> arrays;
        std::vector<ir::Label> labels;
        int depth = 0;
    };

    uint32_t below(size_t limit) { return random_() % limit; }

    // How far back a choice reaches decides the pressure on registers.
    template <class T>
    T recent(const std::vector<T>& values) {
        return values[values.size() - 1 - below(std::min<size_t>(values.size(), reach_))];
    }

    Ptr base() {
        Ptr pointer = ir::arguments();
        for (uint32_t hops = below(4); hops > 0; --hops) pointer = load_pointer(pointer);
        return pointer;
    }
    Ptr input() {
        const Ptr start = base();
        return start + (offsetof(Data, input) + below(64) * sizeof(uint32_t));
    }
    U32 leaf() { return below(2) ? U32(kNastyWords[below(kNastyWords.size())]) : load_word(input()); }
    U32 word() { return below(5) == 0 ? leaf() : recent(scope_.words); }
    Bool mask() { return below(20) == 0 ? Bool(below(2) == 0) : recent(scope_.masks); }
    Bool condition() { return below(3) == 0 ? (load_word(input()) & 4U) == 0U : mask(); }

    // What inactive lanes hold is unspecified, so where there may be any, lanes share only what was made before.
    U32 shareable() { return scope_.depth == 0 ? word() : scope_.words[below(outer_words_)]; }

    U32 float_operation(F32 x, F32 y, F32 z) {
        const std::array results{x + y,
                                 x - y,
                                 x * y,
                                 x / y,
                                 -x,
                                 abs(x),
                                 sqrt(x),
                                 min(x, y),
                                 max(x, y),
                                 floor(x),
                                 ceil(x),
                                 trunc(x),
                                 round_even(x),
                                 fma(x, y, z),
                                 fma(-x, y, z),
                                 fma(x, y, -z),
                                 fma(x, x, y),
                                 select(mask(), x, y),
                                 to_float(as<I32>(x)),
                                 as<F32>(truncate_to_int(x)),
                                 as<F32>(round_to_int(x))};
        return as<U32>(results[below(results.size())]);
    }

    U32 integer_operation(U32 a, U32 b) {
        const I32 i = as<I32>(a), j = as<I32>(b);
        switch (below(24)) {
            case 0: return a + b;
            case 1: return a - b;
            case 2: return a * b;
            case 3: return a & b;
            case 4: return a | b;
            case 5: return ~a & b;
            case 6: return a << b;
            case 7: return a >> b;
            case 8: return as<U32>(i >> j);
            case 9: return min(a, b) ^ as<U32>(max(i, j));
            case 10: return max(a, b) ^ as<U32>(min(i, j));
            case 11: return below(2) ? as<U32>(abs(i)) : as<U32>(half_to_float(a)) ^ float_to_half(as<F32>(b));
            case 12: return multiply_low_16x2(a, b) + multiply_high_16x2(a, b);
            case 13: return shift_right_16x2(a, int(below(17)));
            case 14: return add_saturated_8x4(a, b) ^ subtract_saturated_8x4(a, b);
            case 15: return min_8x4(a, b) - max_8x4(a, b);
            case 16: return shuffle_bytes(a, {int(below(5)) - 1, int(below(4)), int(below(4)), int(below(5)) - 1});
            case 17: return swizzle_quad(shareable(), {int(below(4)), int(below(4)), int(below(4)), int(below(4))});
            case 18: return select(mask(), a, b);
            case 19: return select(mask(), U32(0U), b);
            case 20: return below(8) == 0 ? a % b : ~a;
            default: return a ^ b;
        }
    }

    Bool predicate(U32 a, U32 b) {
        const F32 x = as<F32>(a), y = as<F32>(b);
        const Bool p = mask(), q = mask(), r = mask();
        const std::array results{
            x == y,         x != y, x < y, x >= y, a == b, a < b,       a >= b,          as<I32>(a) <= as<I32>(b),
            (a & 1U) == 0U, p & q,  p | q, p ^ q,  !p,     (!p) | (!q), select(p, q, r), any(p) & p};
        return results[below(results.size())];
    }

    void load() {
        const int count = 1 + int(below(4));
        const Ptr from = input();
        const uint32_t kind = below(4);
        if (kind == 0) return scope_.words.push_back(load_item(from));
        if (kind == 1) return scope_.words.push_back(load_quads(from, offsets(shareable()), count - 1));
        const ir::Words words =
            kind == 2 ? gather(from, offsets(word()), count) : load_items(from, below(12) * 2, count);
        for (int i = 0; i < count; ++i)
            if (below(3) != 0) scope_.words.push_back(words[i]);
    }

    static U32 offsets(U32 from) { return from & 0x7ffU; }

    // Each store has an array of its own, since back ends differ in how they interleave different stores.
    void store() {
        if (next_output_ == Data::kOutputs) return;
        std::vector<U32> words(1 + below(4));
        for (U32& value : words) value = word();
        const size_t stride = (words.size() + below(2) * below(5)) * sizeof(uint32_t);
        store_items(base() + (offsetof(Data, output) + next_output_++ * sizeof(uint32_t) * Data::kOutputWords), stride,
                    words);
    }

    void update_quads() {
        const Ptr quads = base() + offsetof(Data, quads);
        const U32 where = ir::item_index() >> 2U << 4U;
        const int lane = int(below(4));
        scope_.words.push_back(load_quads(quads, where, lane));
        const U32 value = word();
        if (below(3) != 0) store_quads(quads, where, lane, value, mask());
    }

    void declare() {
        scope_.integers.emplace_back(word());
        scope_.floats.emplace_back(as<F32>(word()));
        scope_.flags.emplace_back(mask());
        if (scope_.arrays.empty() || below(4) == 0) scope_.arrays.emplace_back(1 + below(20));
    }

    void access(U32 a, U32 b) {
        switch (below(9)) {
            case 0:
            case 1: return recent(scope_.integers).set(a);
            case 2: return recent(scope_.floats).set(as<F32>(a));
            case 3: {
                const Bool value = mask();
                return recent(scope_.flags).set(value);
            }
            case 4: return recent(scope_.arrays).set(b & 15U, a);
            case 5: return scope_.words.push_back(recent(scope_.arrays).get(b & 15U));
            case 6: return scope_.words.push_back(recent(scope_.integers).get());
            case 7: return scope_.words.push_back(as<U32>(recent(scope_.floats).get()));
            default: return scope_.masks.push_back(recent(scope_.flags).get());
        }
    }

    void body(std::optional<ir::Label> label = {}) {
        const Scope outer = scope_;
        if (scope_.depth++ == 0) outer_words_ = scope_.words.size();
        if (label) scope_.labels.push_back(*label);
        for (uint32_t count = below(below(2) ? 6 : 40); count > 0; --count) statement();
        const U32 result = word();
        recent(outer.integers).set(result);
        scope_ = outer;
    }

    void control() {
        const Bool taken = condition();
        switch (scope_.depth < 4 ? below(7) : 0) {
            case 0:
            case 1: return scope_.labels.empty() ? declare() : leave_if(taken, recent(scope_.labels));
            case 2: return if_then(taken, [&] { body(); });
            case 3:
                return if_then_else(
                    taken, [&] { body(); }, [&] { body(); });
            case 4: return if_then(any(taken), [&] { if_then(taken, [&] { body(); }); });
            case 5: return ir::block([&](ir::Label label) { body(label); });
            default: return repeat();
        }
    }

    void repeat() {
        const ir::Var<U32> left(word() & 3U);
        ir::loop([&](ir::Label label) {
            leave_if(left.get() == 0U, label);
            left.set(left.get() - 1U);
            body(label);
        });
    }

    void statement() {
        --left_;
        const U32 a = word(), b = word(), c = word();
        const uint32_t kind = below(40);
        if (kind < 8) return scope_.words.push_back(float_operation(as<F32>(a), as<F32>(b), as<F32>(c)));
        if (kind < 18) return scope_.words.push_back(integer_operation(a, b));
        if (kind < 23) return scope_.masks.push_back(predicate(a, b));
        if (kind < 27) return load();
        if (kind < 33) return access(a, b);
        if (kind < 34) return store();
        if (kind < 35) return update_quads();
        if (kind < 36) return declare();
        if (left_ > 0) control();
    }

    std::mt19937 random_;
    int left_;
    int reach_;
    Scope scope_;
    size_t outer_words_ = 0;
    uint32_t next_output_ = 1;
};

}  // namespace

RandomKernelData::RandomKernelData(uint32_t seed) {
    std::mt19937 random(seed);
    for (uint32_t& word : input) {
        const uint32_t bits = random();
        word = bits % 3 == 0   ? kNastyWords[bits / 3 % kNastyWords.size()]
               : bits % 3 == 1 ? bits
                               : bits_of(float(int32_t(bits)) * 1e-8F);
    }
}

void emit_random_kernel(uint32_t seed, int size) { KernelWriter(seed, size).write(); }

}  // namespace rastrum::test
