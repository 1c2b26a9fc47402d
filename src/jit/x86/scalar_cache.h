#pragma once

#include <array>
#include <optional>
#include <vector>

#include "ir/program.h"
#include "jit/x86/assembler.h"

namespace rastrum::jit::x86 {

// Which pointers and offsets the general registers hold. All can be fetched again, so none is ever spilled.
class ScalarCache {
public:
    static constexpr size_t kSize = 9;

    // A pointer, the address of the first item in an array at a pointer, or one lane of a vector.
    struct Key {
        ir::Id value = ir::kNoId;
        uint32_t part = 0;  // 0, the array's stride, or the lane.

        bool operator==(const Key&) const = default;
    };

    explicit ScalarCache(uint32_t label_count) : labels_(label_count) {}

    std::optional<Xbyak::Reg64> find(Key key);
    // The register that has gone unused for longest, which the caller must fill.
    Xbyak::Reg64 claim(Key key);
    void forget(ir::Id value);
    void clear() { keys_ = {}; }
    // Like claim, for an empty cache, but the register keeps the key until the reservations end.
    Xbyak::Reg64 reserve(Key key);
    void end_reservations() { reserved_.clear(); }

    // After a label, only what every path to it agrees on is known.
    void path_to(uint32_t label);
    void expect_nothing(uint32_t label) { labels_[label] = Keys(); }
    void arrive(uint32_t label) { keys_ = labels_[label].value_or(Keys()); }

    static void save_registers(Assembler& assembler);
    static void restore_registers(Assembler& assembler);

private:
    using Keys = std::array<Key, kSize>;

    Xbyak::Reg64 touch(size_t entry);

    std::vector<Key> reserved_;  // In the first registers.
    Keys keys_;
    std::array<uint32_t, kSize> last_used_{};
    uint32_t clock_ = 0;
    std::vector<std::optional<Keys>> labels_;
};

}  // namespace rastrum::jit::x86
