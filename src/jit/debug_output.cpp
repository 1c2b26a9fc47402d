#include "jit/debug_output.h"

#include <fcntl.h>
#include <unistd.h>

#include <atomic>
#include <cinttypes>
#include <cstdio>
#include <string>

#include "base/log.h"
#include "base/settings.h"

namespace rastrum::jit {
namespace {

void write_debug_file(const std::string& path, int mode, const void* bytes, size_t size) {
    const int file = open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC | O_NOFOLLOW | mode, 0644);
    if (file < 0 || write(file, bytes, size) != ssize_t(size)) log_line("cannot write " + path);
    if (file >= 0) close(file);
}

}  // namespace

void announce_code(std::string_view name, const MachineCode& code, EntryPoint entry) {
    const bool saves = debug_enabled("code"), maps = debug_enabled("perf");
    if (!saves && !maps) return;
    static std::atomic<uint32_t> count;
    const std::string symbol = std::string(name).append("-").append(std::to_string(count++));
    const std::string process = std::to_string(getpid());
    if (saves) {
        const std::string path = "rastrum-" + process + "-" + symbol + ".bin";
        write_debug_file(path, O_EXCL, code.instructions.data(), code.instructions.size());
        log_line("wrote " + path);
    }
    if (maps) {
        std::array<char, 40> range{};
        std::snprintf(range.data(), range.size(), "%" PRIxPTR " %zx ", reinterpret_cast<uintptr_t>(entry),
                      code.instructions.size());
        const std::string line = range.data() + symbol + "\n";
        write_debug_file("/tmp/perf-" + process + ".map", O_APPEND, line.data(), line.size());
    }
}

}  // namespace rastrum::jit
