#include "winsys/context.h"

#include <pthread.h>

#include <algorithm>
#include <mutex>
#include <new>
#include <vector>

namespace rastrum::winsys {
namespace {

// Every thread's binding. Only its own thread changes one, and under the lock, so that thread may read it without.
class Threads {
public:
    static Threads& get() {
        static Threads& threads = *new Threads;
        return threads;
    }

    // A pthread key rather than thread_local: the main thread's context must outlast exit handlers that still draw.
    Binding* own() const { return static_cast<Binding*>(pthread_getspecific(key_)); }

    // Swaps `binding` with this thread's, unless another thread has its context.
    bool exchange(Binding& binding) {
        const std::lock_guard lock(mutex_);
        if (binding.context && others_have([&](const Binding& other) { return other.context == binding.context; }))
            return false;
        if (!own()) pthread_setspecific(key_, bindings_.emplace_back(std::make_unique<Binding>()).get());
        std::swap(*own(), binding);
        return true;
    }

    bool any_other(FunctionRef<bool(const Binding&)> matches) {
        const std::lock_guard lock(mutex_);
        return others_have(matches);
    }

private:
    Threads() { pthread_key_create(&key_, release_at_thread_exit); }

    bool others_have(FunctionRef<bool(const Binding&)> matches) const {
        return std::ranges::any_of(bindings_,
                                   [&](const auto& other) { return other.get() != own() && matches(*other); });
    }

    static void release_at_thread_exit(void* binding) {
        gl::make_current(nullptr, nullptr, nullptr);
        Binding released;
        const std::lock_guard lock(get().mutex_);
        std::swap(released, *static_cast<Binding*>(binding));
        std::erase_if(get().bindings_, [&](const auto& entry) { return entry.get() == binding; });
    }

    pthread_key_t key_{};
    ForkSafeMutex mutex_;
    std::vector<std::unique_ptr<Binding>> bindings_;
};

}  // namespace

const Binding& current() {
    static const Binding& nothing = *new Binding;
    const Binding* own = Threads::get().own();
    return own ? *own : nothing;
}

bool make_current(Binding binding) {
    if (binding.context && is_current_to_another_thread(*binding.context)) return false;
    if (const auto& previous = current().context; previous && previous->flushes_on_release) gl::flush(*previous->gl);
    // The previous context is put down before another thread can pick it up.
    gl::make_current(nullptr, nullptr, nullptr);
    const bool is_bound = Threads::get().exchange(binding);
    const Binding& now = current();
    if (now.context) gl::make_current(now.context->gl.get(), now.draw, now.read);
    return is_bound;
}

bool is_current_to_another_thread(const Context& context) {
    return Threads::get().any_other([&](const Binding& other) { return other.context.get() == &context; });
}

bool is_current_to_another_thread(const Surface& surface) {
    return Threads::get().any_other(
        [&](const Binding& other) { return other.draw.get() == &surface || other.read.get() == &surface; });
}

void flush_current() {
    if (const auto& context = current().context) gl::flush(*context->gl);
}

void with_renderer(FunctionRef<void(engine::Renderer&)> work) {
    if (const auto& context = current().context) return work(gl::renderer(*context->gl));
    engine::Renderer renderer;
    work(renderer);
}

void swap_buffers(Surface& surface) {
    flush_current();
    with_renderer([&](engine::Renderer& renderer) { surface.swap(renderer); });
}

void wait_for_native_drawing() {
    const std::shared_ptr<Surface>& surface = current().draw;
    if (!surface) return;
    flush_current();
    with_renderer([&](engine::Renderer& renderer) {
        surface->update_size(renderer);
        surface->fetch_front(renderer);
    });
}

bool is_defined_version(const gl::ContextRequest& request) {
    constexpr std::array kLastDesktopMinor{-1, 5, 1, 3, 6};
    constexpr std::array kLastEsMinor{-1, 1, 0, 2, -1};
    const auto& last_minor = request.api == gl::ContextRequest::Api::es ? kLastEsMinor : kLastDesktopMinor;
    return size_t(request.major) < last_minor.size() && request.minor >= 0 &&
           request.minor <= last_minor[request.major];
}

gl::ContextRequest::Api desktop_api(int major, int minor, bool wants_core) {
    const bool has_profiles = std::array{major, minor} >= std::array{3, 2};
    return wants_core && has_profiles ? gl::ContextRequest::Api::core : gl::ContextRequest::Api::compatibility;
}

}  // namespace rastrum::winsys
