#include "engine/fixed_kernels.h"

#include "jit/routine_cache.h"

namespace rastrum::engine {
namespace {

// The caches are never destroyed: an exit handler may still draw.
template <class Key, class Generator>
const jit::Routine& shared_kernel(std::string_view name, const Key& key, Generator generate) {
    static auto& cache = *new jit::RoutineCache<Key>(name);
    return cache.get(key, generate);
}

}  // namespace

const jit::Routine& cull_kernel(const stages::CullKey& key) {
    return shared_kernel("cull", key, [](const auto& k) { emit_cull_kernel(k); });
}

const jit::Routine& setup_kernel(const stages::SetupKey& key) {
    return shared_kernel("setup", key, [](const auto& k) { emit_setup_kernel(k); });
}

const jit::Routine& blend_kernel(const stages::BlendKey& key) {
    return shared_kernel("blend", key, [](const auto& k) { emit_blend_kernel(k); });
}

const jit::Routine& resolve_kernel(const stages::ResolveKey& key) {
    return shared_kernel("resolve", key, [](const auto& k) { emit_resolve_kernel(k); });
}

}  // namespace rastrum::engine
