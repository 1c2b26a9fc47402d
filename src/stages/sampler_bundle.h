#pragma once

#include <vector>

#include "ir/ir.h"

namespace rastrum::stages {

// As many words per lane as the sampler's key calls for: a texel as it lies in memory, or a colour being filtered.
using Bundle = std::vector<ir::U32>;

class BundleVar {
public:
    explicit BundleVar(const Bundle& initial) {
        for (const ir::U32 word : initial) words_.emplace_back(word);
    }
    explicit BundleVar(size_t size) : BundleVar(Bundle(size, 0U)) {}

    Bundle get() const {
        Bundle result;
        for (const ir::Var<ir::U32>& word : words_) result.push_back(word.get());
        return result;
    }

    void set(const Bundle& value) const {
        for (size_t i = 0; i < words_.size(); ++i) words_[i].set(value[i]);
    }

private:
    std::vector<ir::Var<ir::U32>> words_;
};

inline Bundle select(ir::Bool condition, const Bundle& if_true, Bundle if_false) {
    for (size_t i = 0; i < if_false.size(); ++i) if_false[i] = ir::select(condition, if_true[i], if_false[i]);
    return if_false;
}

}  // namespace rastrum::stages
