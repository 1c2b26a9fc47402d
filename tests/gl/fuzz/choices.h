#pragma once

#include <cstdint>
#include <initializer_list>
#include <limits>
#include <span>

namespace rastrum::test {

// Decisions, read from a fuzzer's bytes. Past their end, each is the first.
class Choices {
public:
    explicit Choices(std::span<const uint8_t> bytes) : bytes_(bytes) {}

    bool is_spent() const { return bytes_.empty(); }

    uint32_t below(size_t count) { return uint32_t((count > 256 ? byte() << 8 | byte() : byte()) % count); }
    bool one_in(size_t count) { return below(count) == count - 1; }

    template <class T>
    T one_of(std::initializer_list<T> options) {
        return options.begin()[below(options.size())];
    }
    template <class T>
    T among(std::span<const T> options) {
        return options[below(options.size())];
    }

    int32_t small() { return one_of({1, 0, 2, 3, 4, 5, 6, 8, 12, 16, 33, 64, 100, -1}); }

    // At and past the limits, but never a size that is allowed and would take long.
    int32_t wild() {
        using Limits = std::numeric_limits<int32_t>;
        return one_of({Limits::max(), Limits::min(), Limits::max() - 3, 16385, 65536, 1 << 30, -100});
    }

    float real() {
        using Limits = std::numeric_limits<float>;
        if (!one_in(8)) return float(below(25)) / 10 - 1.2F;
        return one_of(
            {0.0F, 1.0F, 30.0F, 200.0F, -1e30F, 3e9F, Limits::infinity(), Limits::quiet_NaN(), Limits::denorm_min()});
    }

private:
    uint32_t byte() {
        if (bytes_.empty()) return 0;
        const uint8_t first = bytes_[0];
        bytes_ = bytes_.subspan(1);
        return first;
    }

    std::span<const uint8_t> bytes_;
};

}  // namespace rastrum::test
