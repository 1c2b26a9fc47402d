#include <cstdio>
#include <string_view>

#include "cli/commands.h"
#include "toolkit/support/suggest.h"

namespace rastrum::cli {
namespace {

struct Command {
    const char* name;
    const char* usage;
    const char* summary;
    int (*run)(Arguments);
    bool has_own_help = false;
};

constexpr Command kCommands[] = {
    {"render", "render FILE... [-o OUTPUT]", "Make pictures of models and scenes; see render --help", render_files,
     true},
    {"view", "view FILE", "Show a model or a scene in a window", view_file, true},
    {"run", "run -- PROGRAM [ARGUMENT...]", "Run a program, and its children, on this driver", run_program},
    {"env", "env", "Print the same selection as shell exports", print_environment},
    {"info", "info [--extensions]", "Show versions, instruction set and threads", print_information},
};

constexpr const char* kExamples = R"text(
Examples:
  rastrum render model.glb -o model.png
  rastrum render part.stl -o spin.gif --turntable 60
  rastrum view model.glb
  rastrum run -- glxgears
  MUJOCO_GL=egl rastrum run -- python train.py
  PYOPENGL_PLATFORM=osmesa rastrum run -- python pyrender_job.py
  xvfb-run -a rastrum run -- openscad -o part.png part.scad
  eval "$(rastrum env)"

Environment:
  RASTRUM_THREADS=N                  Threads that render; default: the cores this process may use
  RASTRUM_ISA=avx512|avx2|portable   The widest instruction set to use; pictures are the same on each
  RASTRUM_DEBUG=errors               Say which OpenGL calls fail, and why
)text";

int print_help() {
    std::puts("Rastrum: 3D graphics with no GPU. It renders files, and is OpenGL for other programs.\n\nUsage:");
    for (const Command& command : kCommands) std::printf("  rastrum %-30s %s\n", command.usage, command.summary);
    std::puts("  rastrum --help | --version");
    std::fputs(kExamples, stdout);
    return 0;
}

bool asks_for_help(std::string_view word) { return word == "--help" || word == "-h"; }

int dispatch(int count, char** line) {
    const Arguments words(line + 1, line + count);
    if (words.empty()) throw Failure(kBadUsage, "a command is needed; see rastrum --help");
    const std::string_view name = words[0];
    if (asks_for_help(name) || name == "help") return print_help();
    if (name == "--version") {
        std::puts("rastrum " RASTRUM_VERSION);
        return 0;
    }
    std::vector<std::string_view> names;
    for (const Command& command : kCommands) {
        const bool gives_help = words.size() > 1 && asks_for_help(words[1]) && !command.has_own_help;
        if (name == command.name) return gives_help ? print_help() : command.run(words.subspan(1));
        names.emplace_back(command.name);
    }
    const std::string nearest = detail::nearest_word(name, names);
    throw Failure(kBadUsage, "there is no command '" + std::string(name) + "'; " +
                                 (nearest.empty() ? "see rastrum --help" : "did you mean " + nearest + "?"));
}

}  // namespace
}  // namespace rastrum::cli

int main(int count, char** words) { return rastrum::cli::report_failures(rastrum::cli::dispatch, count, words); }
