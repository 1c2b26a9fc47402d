#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <unordered_map>
#include <vector>

#include "base/arena.h"
#include "engine/commands.h"

namespace rastrum::engine {

// The commands recorded for one framebuffer, with all that they refer to.
class Pass {
public:
    struct Range {
        size_t begin = 0, end = std::numeric_limits<size_t>::max();
    };

    const Framebuffer& framebuffer() const { return framebuffer_; }
    const std::vector<Command>& commands() const { return commands_; }
    bool empty() const { return commands_.empty(); }
    bool is_full();
    Arena& arena() { return arena_; }

    // Only while it is empty.
    void set_framebuffer(const Framebuffer& framebuffer) { framebuffer_ = framebuffer; }
    void add(const Command& command) { commands_.push_back(command); }

    // Keeps an object alive. `bytes` is the memory that it holds. Returns whether it was new to this pass.
    template <class T>
    bool keep(const std::shared_ptr<T>& object, size_t bytes = 0) {
        const size_t before = references_.size();
        reference_to(object, bytes);
        return references_.size() != before;
    }
    void note_read(const std::shared_ptr<Memory>& memory, Range range);

    // The application's bytes, followed by Memory's slack. Many are left where they are, and few are copied.
    const std::byte* take_client_bytes(const std::byte* bytes, size_t size);
    // Whether any were left. The pass must then be rendered before the application goes on.
    bool borrows() const { return borrows_; }

    bool reads(const Memory& memory, Range range) const;
    bool writes(const Image& image) const;

    void reset();

private:
    struct Reference {
        std::shared_ptr<const void> owner;
        size_t bytes = 0;
        Range read{std::numeric_limits<size_t>::max(), 0};
    };

    template <class T>
    Reference& reference_to(const std::shared_ptr<T>& object, size_t bytes) {
        if (latest_ && latest_->owner.get() == object.get()) return *latest_;
        latest_ = &references_[object.get()];
        if (!latest_->owner) {
            *latest_ = {object, bytes};
            unchecked_bytes_ += bytes;
        }
        return *latest_;
    }

    Framebuffer framebuffer_;
    std::vector<Command> commands_;
    Arena arena_;
    std::unordered_map<const void*, Reference> references_;
    Reference* latest_ = nullptr;
    size_t unchecked_bytes_ = 0;
    bool borrows_ = false;
};

}  // namespace rastrum::engine
