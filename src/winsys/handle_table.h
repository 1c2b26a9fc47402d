#pragma once

#include <memory>
#include <mutex>
#include <unordered_map>
#include <utility>

#include "base/fork_safe_mutex.h"

namespace rastrum::winsys {

// The objects that an application holds handles to. A stale or invented handle finds nothing, and an object in use
// outlives its removal. Objects are destroyed outside the lock.
template <class Object, class Handle = const void*>
class HandleTable {
public:
    using Pointer = std::shared_ptr<Object>;
    using Entries = std::unordered_map<Handle, Pointer>;

    void set(Handle handle, Pointer object) {
        const std::lock_guard lock(mutex_);
        entries_[handle].swap(object);
    }

    // The handle is the object's address.
    Object* add(const Pointer& object) {
        set(object.get(), object);
        return object.get();
    }

    // Of two threads that add under one handle, both get the first's object.
    Pointer find_or_add(Handle handle, const Pointer& object) {
        const std::lock_guard lock(mutex_);
        return entries_.try_emplace(handle, object).first->second;
    }

    Pointer find(Handle handle) const {
        const std::lock_guard lock(mutex_);
        const auto entry = entries_.find(handle);
        return entry == entries_.end() ? nullptr : entry->second;
    }

    Pointer remove(Handle handle) {
        const std::lock_guard lock(mutex_);
        auto entry = entries_.extract(handle);
        return entry ? std::move(entry.mapped()) : nullptr;
    }

    Entries entries() const {
        const std::lock_guard lock(mutex_);
        return entries_;
    }

    void clear() {
        Entries removed;
        const std::lock_guard lock(mutex_);
        entries_.swap(removed);
    }

private:
    mutable ForkSafeMutex mutex_;
    Entries entries_;
};

}  // namespace rastrum::winsys
