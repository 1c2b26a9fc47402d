#pragma once

#include <algorithm>

#include "base/memory.h"
#include "base/settings.h"
#include "base/workers.h"
#include "rastrum/packed.h"

namespace rastrum {

// Zeroed values for threads to fill. Unlike a vector's, a large one's pages are first touched by those threads, and
// are huge: page faults would otherwise take longer than reading does. Copies share the values.
template <class Value>
class Array {
public:
    Array() = default;
    explicit Array(size_t size) : memory_(std::make_shared<Memory>(size * sizeof(Value))) {
        memory_->prefer_huge_pages();
        values_ = {reinterpret_cast<Value*>(memory_->data()), size};
    }

    Value& operator[](size_t index) const { return values_[index]; }
    std::span<Value> values() const { return values_; }
    size_t size() const { return values_.size(); }
    bool empty() const { return values_.empty(); }

    void keep_first(size_t count) { values_ = values_.first(count); }
    operator SharedArray<Value>() const { return {values_, memory_}; }

private:
    std::shared_ptr<Memory> memory_;
    std::span<Value> values_;
};

// Calls `task` for each index below `count`, in parallel. What is thrown is what the lowest failing index threw, so a
// message does not depend on the number of threads.
void for_each_task(size_t count, FunctionRef<void(size_t index)> task);

// The same for ranges of `step` indices.
inline void for_each_range(size_t count, size_t step, FunctionRef<void(size_t begin, size_t end)> task) {
    for_each_task(divide_up(count, step), [&](size_t i) { task(i * step, std::min(count, (i + 1) * step)); });
}

inline constexpr size_t kValuesPerTask = size_t{1} << 17;

// The values `make(0)`, `make(1)` and so on.
template <class Make>
auto generate(size_t count, const Make& make) {
    Array<decltype(make(size_t{0}))> result(count);
    for_each_range(count, kValuesPerTask, [&](size_t begin, size_t end) {
        for (size_t i = begin; i < end; ++i) result[i] = make(i);
    });
    return result;
}

// 0, 1, 2 and so on.
inline Array<uint32_t> counting(size_t count) {
    return generate(count, [](size_t i) { return uint32_t(i); });
}

// Where each block's values start once joined, and last their total.
template <class Blocks, class Size>
std::vector<size_t> starts_of(const Blocks& blocks, const Size& size) {
    std::vector<size_t> starts{0};
    starts.reserve(blocks.size() + 1);
    for (const auto& block : blocks) starts.push_back(starts.back() + size(block));
    return starts;
}

// One member of all the blocks, end to end.
template <class Block, class Value>
Array<Value> join(const std::vector<Block>& blocks, std::vector<Value> Block::*member) {
    const std::vector<size_t> starts = starts_of(blocks, [&](const Block& block) { return (block.*member).size(); });
    Array<Value> result(starts.back());
    for_each_task(blocks.size(), [&](size_t i) {
        std::copy((blocks[i].*member).begin(), (blocks[i].*member).end(), result.values().data() + starts[i]);
    });
    return result;
}

}  // namespace rastrum
