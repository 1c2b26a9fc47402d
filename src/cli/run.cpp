// The commands that start another program, and `rastrum env`, which lets a shell do so.
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <string_view>

#include "cli/commands.h"
#include "cli/driver.h"

namespace rastrum::cli {
namespace {

std::string quoted_for_shell(std::string_view text) {
    std::string quoted = "'";
    for (const char letter : text) quoted += letter == '\'' ? "'\\''" : std::string(1, letter);
    return quoted + "'";
}

// The program takes over this process, so its exit status and signals need no passing on.
[[noreturn]] void become(char* const* words) {
    execvp(words[0], words);
    const int error = errno;
    throw Failure(error == ENOENT ? kNotFound : kCannotExecute,
                  std::string("cannot run '") + words[0] + "': " + std::strerror(error));
}

// These are programs of their own, so that `run` does not wait for their libraries to load.
[[noreturn]] void become_neighbour(const char* name, Arguments arguments) {
    std::string program = std::filesystem::read_symlink("/proc/self/exe").replace_filename(name);
    std::vector<char*> words{program.data()};
    words.insert(words.end(), arguments.data(), arguments.data() + arguments.size() + 1);
    become(words.data());
}

}  // namespace

// Page faults take a sixth of a small render's time, unless malloc asks for huge pages and keeps what is freed. glibc
// reads this only as a program starts, and the user's own settings, which come later, win.
int render_files(Arguments arguments) {
    const char* given = std::getenv("GLIBC_TUNABLES");
    const std::string ours =
        "glibc.malloc.hugetlb=1:glibc.malloc.mmap_threshold=0x2000000:glibc.malloc.trim_threshold=0x4000000:glibc."
        "malloc.top_pad=0x400000";
    setenv("GLIBC_TUNABLES", (given ? ours + ':' + given : ours).c_str(), 1);
    become_neighbour("rastrum-render", arguments);
}

int view_file(Arguments arguments) { become_neighbour("rastrum-view", arguments); }

int run_program(Arguments arguments) {
    if (!arguments.empty() && std::string_view(arguments[0]) == "--")
        arguments = arguments.subspan(1);
    else if (!arguments.empty() && arguments[0][0] == '-')
        throw Failure(kBadUsage, std::string("run has no option '") + arguments[0] + "'");
    if (arguments.empty()) throw Failure(kBadUsage, "run needs a program: rastrum run -- PROGRAM [ARGUMENT...]");

    for (const auto& [name, value] : Driver().environment()) setenv(name.c_str(), value.c_str(), 1);
    become(arguments.data());
}

int print_environment(Arguments arguments) {
    if (!arguments.empty()) throw Failure(kBadUsage, "env takes no arguments");
    for (const auto& [name, value] : Driver().environment())
        std::printf("export %s=%s\n", name.c_str(), quoted_for_shell(value).c_str());
    return 0;
}

}  // namespace rastrum::cli
