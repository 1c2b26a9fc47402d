#pragma once

#include <cstdint>
#include <span>

namespace rastrum::test {

struct CallCounts {
    int made = 0, accepted = 0;
};

// Makes a context of some kind, and in it the calls that the bytes stand for.
CallCounts make_calls(std::span<const uint8_t> bytes);

}  // namespace rastrum::test
