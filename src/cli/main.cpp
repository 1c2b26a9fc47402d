#include <cstdio>
#include <string_view>

#include "base/log.h"
#include "cli/commands.h"

namespace rastrum::cli {
namespace {

struct Command {
    const char* name;
    const char* usage;
    const char* summary;
    int (*run)(Arguments);
};

constexpr Command kCommands[] = {
    {"run", "run -- PROGRAM [ARGUMENT...]", "Run a program, and its children, on this driver", run_program},
    {"env", "env", "Print the same selection as shell exports", print_environment},
    {"info", "info [--extensions]", "Show versions, instruction set and threads", print_information},
};

constexpr const char* kExamples = R"text(
Examples:
  rastrum run -- glxgears
  MUJOCO_GL=egl rastrum run -- python train.py
  xvfb-run -a rastrum run -- openscad -o part.png part.scad
  eval "$(rastrum env)"

Environment:
  RASTRUM_THREADS=N                  Threads that render; default: the cores this process may use
  RASTRUM_ISA=avx512|avx2|portable   The widest instruction set to use; pictures are the same on each
)text";

int print_help() {
    std::puts("Rastrum: OpenGL on the CPU, for programs that use EGL, GLX or OSMesa.\n\nUsage:");
    for (const Command& command : kCommands) std::printf("  rastrum %-30s %s\n", command.usage, command.summary);
    std::puts("  rastrum --help | --version");
    std::fputs(kExamples, stdout);
    return 0;
}

bool asks_for_help(std::string_view word) { return word == "--help" || word == "-h"; }

int dispatch(Arguments words) {
    if (words.empty()) throw Failure(kBadUsage, "a command is needed; see rastrum --help");
    const std::string_view name = words[0];
    if (asks_for_help(name) || name == "help") return print_help();
    if (name == "--version") {
        std::puts("rastrum " RASTRUM_VERSION);
        return 0;
    }
    for (const Command& command : kCommands)
        if (name == command.name)
            return words.size() > 1 && asks_for_help(words[1]) ? print_help() : command.run(words.subspan(1));
    throw Failure(kBadUsage, "there is no command '" + std::string(name) + "'; see rastrum --help");
}

}  // namespace
}  // namespace rastrum::cli

int main(int count, char** words) {
    try {
        return rastrum::cli::dispatch({words + 1, words + count});
    } catch (const rastrum::cli::Failure& failure) {
        rastrum::log_line(failure.what());
        return failure.status();
    } catch (const std::exception& error) {
        rastrum::log_line(error.what());
        return 1;
    }
}
