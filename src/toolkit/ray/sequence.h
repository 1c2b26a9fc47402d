// Low-discrepancy numbers: each draw is a point of the first two dimensions of Sobol's sequence, shuffled and scrambled
// anew, as in Burley, "Practical hash-based Owen scrambling", 2020.
#pragma once

#include <cstdint>

#include "rastrum/vector.h"
#include "toolkit/support/random.h"

namespace rastrum::ray {

// The numbers of one sample. Over the first 2^k values of `index`, a stream's nth draw is stratified in every way.
class Sequence {
public:
    Sequence(uint64_t seed, uint64_t stream, uint32_t index)
        : keys_(detail::Random(detail::Random(seed).bits() ^ stream).bits()), reversed_index_(reversed(index)) {}

    // Inside the unit square.
    Vec2 square() {
        const uint64_t key = keys_.bits();
        const uint32_t index = reversed(scrambled(reversed_index_, uint32_t(key >> 16) * 0x9e3779b9));
        return {fraction(scrambled(index, uint32_t(key))), fraction(scrambled(pascal(index), uint32_t(key >> 32)))};
    }

    double uniform() { return square().x; }

    // Keeps the later draws in their places, for a sample that has no use for this one.
    void skip() { keys_.bits(); }

    // A number that is not stratified, and takes no draw from those that are.
    double loose() {
        return detail::Random(detail::Random(keys_).bits() ^ reversed_index_ ^ ++loose_count_ << 32).uniform();
    }

private:
    static uint32_t reversed(uint32_t x) {
        x = (x >> 1 & 0x55555555) | (x & 0x55555555) << 1;
        x = (x >> 2 & 0x33333333) | (x & 0x33333333) << 2;
        return __builtin_bswap32((x >> 4 & 0x0f0f0f0f) | (x & 0x0f0f0f0f) << 4);
    }

    // A permutation in which each bit depends only on those below it, with Laine and Karras's multipliers.
    static uint32_t scrambled(uint32_t x, uint32_t key) {
        x = (x + key) * (key >> 16 | 1);
        x ^= x * 0x6c50b47c;
        x ^= x * 0xb82f1e52;
        x ^= x * 0xc7afe638;
        return x ^ x * 0x8d22f6e6;
    }

    // The generator matrix of Sobol's second dimension is Pascal's triangle modulo 2.
    static uint32_t pascal(uint32_t x) {
        x ^= x >> 1 & 0x55555555;
        x ^= x >> 2 & 0x33333333;
        x ^= x >> 4 & 0x0f0f0f0f;
        x ^= x >> 8 & 0x00ff00ff;
        return x ^ x >> 16;
    }

    static double fraction(uint32_t digits) { return (reversed(digits) + 0.5) * 0x1p-32; }

    detail::Random keys_;
    uint32_t reversed_index_;
    uint64_t loose_count_ = 0;
};

}  // namespace rastrum::ray
