#pragma once

#include <cstring>
#include <memory>
#include <mutex>
#include <string_view>
#include <type_traits>
#include <unordered_map>

#include "base/fork_safe_mutex.h"
#include "jit/routine.h"

namespace rastrum::jit {

// Things made on first use and kept as long as the cache. Any thread may ask.
template <class Key, class Variant>
class VariantCache {
    static_assert(std::has_unique_object_representations_v<Key>, "keys are hashed and compared as bytes");

public:
    const Variant& get(const Key& key, FunctionRef<std::unique_ptr<Variant>()> make) {
        const std::lock_guard lock(mutex_);
        std::unique_ptr<Variant>& variant = variants_[key];
        if (!variant) variant = make();
        return *variant;
    }

private:
    static std::string_view bytes(const Key& key) { return {reinterpret_cast<const char*>(&key), sizeof key}; }

    struct Hash {
        size_t operator()(const Key& key) const { return std::hash<std::string_view>{}(bytes(key)); }
    };
    struct Equal {
        bool operator()(const Key& a, const Key& b) const { return bytes(a) == bytes(b); }
    };

    ForkSafeMutex mutex_;
    std::unordered_map<Key, std::unique_ptr<Variant>, Hash, Equal> variants_;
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
