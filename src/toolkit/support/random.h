// SplitMix64: Steele, Lea and Flood, "Fast splittable pseudorandom number generators", 2014. Unlike the distributions
// of <random>, it gives the same numbers with every standard library.
#pragma once

#include <cstdint>
#include <span>

namespace rastrum::detail {

class Random {
public:
    explicit Random(uint64_t seed) : state_(seed) {}

    uint64_t bits() {
        uint64_t z = state_ += 0x9e3779b97f4a7c15;
        z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
        z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
        return z ^ (z >> 31);
    }

    // From 0 up to, but never, 1.
    double uniform() { return double(bits() >> 11) * 0x1p-53; }

    // An index, each as likely as its step in `totals`, a running sum of weights.
    size_t choose(std::span<const double> totals) {
        const double drawn = uniform() * totals.back();
        size_t index = 0;
        while (index + 1 < totals.size() && totals[index] <= drawn) ++index;
        return index;
    }

private:
    uint64_t state_;
};

}  // namespace rastrum::detail
