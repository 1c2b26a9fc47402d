#include "base/settings.h"

#include <sched.h>
#include <sys/mman.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdlib>
#include <optional>
#include <string>

#include "base/cgroup.h"
#include "base/log.h"
#include "base/text.h"

namespace rastrum {
namespace {

constexpr std::array<std::string_view, 3> kIsaNames{"portable", "avx2", "avx512"};

std::string_view environment(const char* name) {
    const char* value = std::getenv(name);
    return value ? value : "";
}

Isa choose_isa() {
    const std::string_view name = environment("RASTRUM_ISA");
    if (name.empty()) return supported_isa();
    const auto* found = std::find(kIsaNames.begin(), kIsaNames.end(), name);
    const Isa wanted = Isa(found - kIsaNames.begin());
    if (found != kIsaNames.end() && wanted <= supported_isa()) return wanted;
    const char* problem = found == kIsaNames.end() ? " is not avx512, avx2 or portable" : " is more than this CPU has";
    log_line("RASTRUM_ISA=" + std::string(name) + problem + "; using " + std::string(isa_name(supported_isa())));
    return supported_isa();
}

std::optional<int> requested_threads(const char* variable) {
    const std::string_view text = environment(variable);
    if (text.empty()) return std::nullopt;
    int count = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), count);
    if (error == std::errc() && end == text.data() + text.size() && count >= 0) return count;
    log_line(std::string(variable) + "=" + std::string(text) + " is not a number of threads; ignoring it");
    return std::nullopt;
}

int choose_thread_count() {
    for (const char* variable : {"RASTRUM_THREADS", "LP_NUM_THREADS"})
        if (const std::optional<int> count = requested_threads(variable)) return *count;
    cpu_set_t allowed;
    const int cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : kMaxThreads;
    return std::min(cores, cgroup_cpu_limit().value_or(cores));
}

}  // namespace

std::string_view isa_name(Isa isa) { return kIsaNames[size_t(isa)]; }

Isa supported_isa() {
#if defined(__x86_64__)
    // These are the features that Highway assumes for its targets of the same names.
    const bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
                      __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2");
    const bool avx512 = __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl") &&
                        __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw");
    if (avx2) return avx512 ? Isa::avx512 : Isa::avx2;
#endif
    return Isa::portable;
}

Isa active_isa() {
    static const Isa isa = choose_isa();
    return isa;
}

bool allows_executable_memory() {
    static const bool allows = [] {
        void* page = mmap(nullptr, 1, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        if (page == MAP_FAILED) return false;
        const bool changed = mprotect(page, 1, PROT_READ | PROT_EXEC) == 0;
        munmap(page, 1);
        return changed;
    }();
    return allows;
}

int thread_count() {
    static const int count = std::clamp(choose_thread_count(), 1, kMaxThreads);
    return count;
}

bool debug_enabled(std::string_view name) {
    static const std::string& switches = *new std::string(environment("RASTRUM_DEBUG"));
    return lists(switches, name);
}

}  // namespace rastrum
