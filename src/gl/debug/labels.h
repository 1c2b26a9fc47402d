// The names that glObjectLabel gives to objects.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>

#include "base/fork_safe_mutex.h"

namespace rastrum::gl {

inline constexpr int kMaxLabelLength = 256;  // With its terminator.

// Labels are rare, so objects do not carry them. One ends with its object, whatever becomes of the object's name.
class Labels {
public:
    void set(const std::shared_ptr<const void>& object, std::string label);
    std::string find(const std::shared_ptr<const void>& object) const;

private:
    mutable ForkSafeMutex mutex_;
    std::map<std::weak_ptr<const void>, std::string, std::owner_less<>> labels_;
    size_t size_after_sweep_ = 0;
};

// A label or a message. A negative length means that it has a terminator. Nothing if it is not shorter than `limit`.
std::optional<std::string> copy_text(const char* text, int length, size_t limit);

}  // namespace rastrum::gl
