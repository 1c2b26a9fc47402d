#pragma once

#include <list>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <unordered_map>

#include "base/fork_safe_mutex.h"

namespace rastrum::gl {

template <class T>
std::string_view key_bytes(const T& key) {
    static_assert(std::has_unique_object_representations_v<T>, "keys are hashed and compared as bytes");
    return {reinterpret_cast<const char*>(&key), sizeof key};
}

// Values by the bytes of their keys. Past its budget it forgets those used least lately. Any thread may call any
// function, and values are made with no lock held.
template <class Value>
class RecentCache {
public:
    explicit RecentCache(size_t budget) : budget_(budget) {}

    template <class Make>
    Value get(std::string_view key, size_t cost, Make make) {
        if (std::optional<Value> known = find(key)) return std::move(*known);
        Value value = make();
        if (cost <= budget_) insert({std::string(key), value, cost});
        return value;
    }

    void clear() {
        const std::lock_guard lock(mutex_);
        shrink_to(0);
    }

private:
    struct Entry {
        std::string key;
        Value value;
        size_t cost;
    };

    std::optional<Value> find(std::string_view key) {
        const std::lock_guard lock(mutex_);
        const auto found = places_.find(key);
        if (found == places_.end()) return std::nullopt;
        entries_.splice(entries_.begin(), entries_, found->second);
        return found->second->value;
    }

    void insert(Entry entry) {
        std::list<Entry> added;
        const Entry& stored = added.emplace_back(std::move(entry));
        const std::lock_guard lock(mutex_);
        if (!places_.emplace(stored.key, added.begin()).second) return;  // Another thread made it too.
        entries_.splice(entries_.begin(), added);
        spent_ += stored.cost;
        shrink_to(budget_);
    }

    void shrink_to(size_t limit) {
        for (; spent_ > limit; entries_.pop_back()) {
            spent_ -= entries_.back().cost;
            places_.erase(entries_.back().key);
        }
    }

    const size_t budget_;
    size_t spent_ = 0;
    ForkSafeMutex mutex_;
    std::list<Entry> entries_;  // From the latest.
    std::unordered_map<std::string_view, typename std::list<Entry>::iterator> places_;
};

}  // namespace rastrum::gl
