#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <mutex>
#include <span>
#include <unordered_map>
#include <utility>

#include "base/fork_safe_mutex.h"
#include "gl/api.h"

namespace rastrum::gl {

// The objects of one kind, by name. A name may be reserved with no object yet. Any thread may call any function, and an
// object lives on after its name is removed for as long as anything holds it.
template <class T>
class NameTable {
public:
    // As glGenTextures: reserves unused names.
    void generate(std::span<GLuint> names) {
        const std::lock_guard lock(mutex_);
        for (GLuint& name : names) name = reserve(1);
    }

    // Reserves `count` consecutive names, and gives the first.
    GLuint generate_range(GLuint count) {
        const std::lock_guard lock(mutex_);
        return reserve(count);
    }

    // Whether the name is reserved or has an object.
    bool contains(GLuint name) const {
        const std::lock_guard lock(mutex_);
        return objects_.contains(name);
    }

    std::shared_ptr<T> find(GLuint name) const {
        const std::lock_guard lock(mutex_);
        const auto found = objects_.find(name);
        return found == objects_.end() ? nullptr : found->second;
    }

    // The object of that name, which is made from `arguments` if there is none.
    template <class... Arguments>
    std::shared_ptr<T> find_or_create(GLuint name, Arguments&&... arguments) {
        const std::lock_guard lock(mutex_);
        std::shared_ptr<T>& object = objects_[name];
        if (!object) object = std::make_shared<T>(std::forward<Arguments>(arguments)...);
        return object;
    }

    template <class Matches>
    bool any_of(Matches matches) const {
        const std::lock_guard lock(mutex_);
        return std::ranges::any_of(objects_, [&](const auto& entry) { return entry.second && matches(*entry.second); });
    }

    void replace(GLuint name, std::shared_ptr<T> object) {
        const std::lock_guard lock(mutex_);
        objects_[name].swap(object);
    }

    // Frees the name, and gives its object if it had one.
    std::shared_ptr<T> remove(GLuint name) {
        const std::lock_guard lock(mutex_);
        auto node = objects_.extract(name);
        return node ? std::move(node.mapped()) : nullptr;
    }

    // Takes time in proportion to the range or to the table, whichever is smaller.
    void remove_range(GLuint first, GLuint count) {
        const std::lock_guard lock(mutex_);
        if (count > objects_.size()) {
            std::erase_if(objects_,
                          [&](const auto& entry) { return entry.first >= first && entry.first - first < count; });
        } else {
            for (GLuint name = first; name >= first && name - first < count; ++name) objects_.erase(name);
        }
    }

private:
    // Names only rise until they wrap, so that a stale one is seldom taken for a new object.
    GLuint reserve(GLuint count) {
        GLuint first = next_;
        for (GLuint found = 0; found < count;) {
            const GLuint name = first + found++;
            if (name == 0 || objects_.contains(name)) first = name + 1, found = 0;
        }
        for (GLuint i = 0; i < count; ++i) objects_.emplace(first + i, nullptr);
        next_ = first + count;
        return first;
    }

    mutable ForkSafeMutex mutex_;
    std::unordered_map<GLuint, std::shared_ptr<T>> objects_;
    GLuint next_ = 1;
};

}  // namespace rastrum::gl
