#include "gl/debug/labels.h"

#include <cstring>
#include <mutex>

namespace rastrum::gl {

void Labels::set(const std::shared_ptr<const void>& object, std::string label) {
    const std::lock_guard lock(mutex_);
    if (labels_.size() > 2 * size_after_sweep_) {
        std::erase_if(labels_, [](const auto& entry) { return entry.first.expired(); });
        size_after_sweep_ = labels_.size();
    }
    labels_[object] = std::move(label);
}

std::string Labels::find(const std::shared_ptr<const void>& object) const {
    const std::lock_guard lock(mutex_);
    const auto found = labels_.find(object);
    return found == labels_.end() ? std::string() : found->second;
}

std::optional<std::string> copy_text(const char* text, int length, size_t limit) {
    if (!text) return std::string();
    const size_t size = length < 0 ? strnlen(text, limit) : size_t(length);
    return size < limit ? std::optional(std::string(text, size)) : std::nullopt;
}

}  // namespace rastrum::gl
