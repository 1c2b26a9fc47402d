#pragma once

#include <cstring>
#include <map>
#include <memory>
#include <mutex>
#include <string_view>
#include <type_traits>

#include "base/fork_safe_mutex.h"
#include "jit/routine.h"

namespace rastrum::jit {

// Things made on first use and kept as long as the cache. Any thread may ask.
template <class Key, class Variant>
class VariantCache {
    static_assert(std::has_unique_object_representations_v<Key>, "keys are compared as bytes");

public:
    const Variant& get(const Key& key, FunctionRef<std::unique_ptr<Variant>()> make) {
        const std::lock_guard lock(mutex_);
        std::unique_ptr<Variant>& variant = variants_[key];
        if (!variant) variant = make();
        return *variant;
    }

private:
    // Keys are hundreds of bytes long and few, so comparing them is quicker than hashing one.
    struct InByteOrder {
        bool operator()(const Key& a, const Key& b) const { return std::memcmp(&a, &b, sizeof(Key)) < 0; }
    };

    ForkSafeMutex mutex_;
    std::map<Key, std::unique_ptr<Variant>, InByteOrder> variants_;
};

// The variants of one kernel. A generator reads nothing but its key, so equal keys mean equal code.
template <class Key>
class RoutineCache {
public:
    explicit RoutineCache(std::string_view name) : name_(name) {}

    const Routine& get(const Key& key, FunctionRef<void(const Key&)> generate) {
        return routines_.get(key, [&] { return compile(name_, [&] { generate(key); }); });
    }

private:
    std::string_view name_;
    VariantCache<Key, Routine> routines_;
};

}  // namespace rastrum::jit
