#pragma once

#include <algorithm>
#include <atomic>
#include <span>

#include "toolkit/support/array.h"

namespace rastrum::detail {

// For checks of large arrays that seldom find anything: on every core, and in loops of a fixed length with no early
// exit, which compilers make into vector code.
template <class Value, class Test>
bool holds_for_any(std::span<const Value> values, const Test& test) {
    constexpr size_t kRun = 256;
    std::atomic<bool> found = false;
    for_each_range(values.size(), kValuesPerTask, [&](size_t begin, size_t end) {
        std::span<const Value> rest = values.subspan(begin, end - begin);
        unsigned hits = 0;
        for (; rest.size() >= kRun; rest = rest.subspan(kRun))
            for (size_t i = 0; i < kRun; ++i) hits += test(rest[i]);
        if (hits > 0 || std::any_of(rest.begin(), rest.end(), test)) found = true;
    });
    return found;
}

}  // namespace rastrum::detail
