#include "gl/fixed/programs.h"

#include <algorithm>
#include <mutex>
#include <string_view>
#include <unordered_map>

#include "base/fork_safe_mutex.h"
#include "gl/fixed/shaders.h"
#include "stages/shader_usage.h"

namespace rastrum::gl {
namespace {

// When it is full, it forgets the half that was used least lately. Contexts keep what they are drawing with.
template <class Key, class Program>
class ProgramCache {
public:
    std::shared_ptr<const Program> find(const Key& key) {
        const std::lock_guard lock(mutex_);
        auto found = entries_.find(key);
        if (found == entries_.end()) {
            if (entries_.size() == kCapacity) forget_oldest();
            found = entries_.emplace(key, Entry{std::make_shared<const Program>(key)}).first;
        }
        found->second.last_use = ++clock_;
        return found->second.program;
    }

private:
    static constexpr size_t kCapacity = 512;

    struct Entry {
        std::shared_ptr<const Program> program;
        uint64_t last_use = 0;
    };
    struct Hash {
        size_t operator()(const Key& key) const {
            return std::hash<std::string_view>{}({reinterpret_cast<const char*>(&key), sizeof key});
        }
    };
    struct Equal {
        bool operator()(const Key& a, const Key& b) const { return same_key(a, b); }
    };

    void forget_oldest() {
        std::array<uint64_t, kCapacity> uses{};
        std::transform(entries_.begin(), entries_.end(), uses.begin(), [](auto& each) { return each.second.last_use; });
        std::nth_element(uses.begin(), uses.begin() + kCapacity / 2, uses.end());
        std::erase_if(entries_, [&](const auto& each) { return each.second.last_use < uses[kCapacity / 2]; });
    }

    ForkSafeMutex mutex_;
    std::unordered_map<Key, Entry, Hash, Equal> entries_;
    uint64_t clock_ = 0;
};

template <class Program, class Key>
std::shared_ptr<const Program> find_cached(const Key& key) {
    static auto* const kCache = new ProgramCache<Key, Program>;
    return kCache->find(key);
}

// A shader asks for its uniforms in the same order each time, so every emission finds the same layout.
template <class Shader, class Key>
Shader make_shader(const Key& key) {
    return [key](auto& invocation) {
        UniformLayout layout;
        emit_shader(key, layout, invocation);
    };
}

}  // namespace

FixedVertexProgram::FixedVertexProgram(const VertexKey& shader_key) : key(shader_key) {
    attributes = attributes_of_fixed_function(
        stages::find_usage([&](stages::VertexInvocation& probe) { emit_shader(key, uniforms, probe); }).attributes);
    vertex = engine::make_vertex_program(make_shader<stages::VertexShader>(key));
}

FixedFragmentProgram::FixedFragmentProgram(const FragmentKey& shader_key) : key(shader_key) {
    const stages::FragmentUsage usage =
        stages::find_usage([&](stages::FragmentInvocation& probe) { emit_shader(key, uniforms, probe); });
    std::copy_n(usage.varyings.components.begin(), varyings.size(), varyings.begin());
    fragment = engine::make_fragment_program(make_shader<stages::FragmentShader>(key));
}

std::shared_ptr<const FixedVertexProgram> find_program(const VertexKey& key) {
    return find_cached<FixedVertexProgram>(key);
}
std::shared_ptr<const FixedFragmentProgram> find_program(const FragmentKey& key) {
    return find_cached<FixedFragmentProgram>(key);
}

}  // namespace rastrum::gl
