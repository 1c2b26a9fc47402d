#include "engine/commands.h"

#include "base/log.h"

namespace rastrum::engine {

void Draw::run_shader(const jit::Routine& kernel, const void* arguments, uint32_t count) const {
    if (kernel.run(arguments, count)) return;
    is_abandoned->store(true, std::memory_order_relaxed);
    static std::atomic<bool> has_said = false;
    if (!has_said.exchange(true)) log_line("a shader looped past its limit, so the rest of its draw was left out");
}

Rect shared_bounds(const Framebuffer& framebuffer) {
    std::optional<Rect> bounds;
    for (int i = 0; i < kSurfaces; ++i)
        if (const Surface& surface = surface_at(framebuffer, i))
            bounds = intersect(bounds.value_or(surface.image->bounds()), surface.image->bounds());
    return bounds.value_or(Rect{});
}

}  // namespace rastrum::engine
