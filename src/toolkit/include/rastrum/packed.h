// Single-precision vectors, for what there is much of, and the arrays that hold them.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "rastrum/vector.h"

namespace rastrum {

using Float2 = glm::vec2;
using Float3 = glm::vec3;
using Float4 = glm::vec4;

// Values that never change. Copies share them.
template <class Value>
class SharedArray {
public:
    SharedArray() = default;
    // Move the vector in, and nothing is copied.
    SharedArray(std::vector<Value> values) {
        auto owned = std::make_shared<const std::vector<Value>>(std::move(values));
        values_ = *owned;
        owner_ = std::move(owned);
    }
    SharedArray(std::initializer_list<Value> values) : SharedArray(std::vector<Value>(values)) {}
    // A view of memory that `owner` keeps alive, such as a file's bytes.
    SharedArray(std::span<const Value> values, std::shared_ptr<const void> owner)
        : values_(values), owner_(std::move(owner)) {}

    const Value& operator[](size_t index) const { return values_[index]; }
    const Value* data() const { return values_.data(); }
    const Value* begin() const { return data(); }
    const Value* end() const { return data() + size(); }
    size_t size() const { return values_.size(); }
    bool empty() const { return values_.empty(); }

private:
    std::span<const Value> values_;
    std::shared_ptr<const void> owner_;
};

}  // namespace rastrum
