// `rastrum run` and `rastrum env`: two ways to give a program the driver.
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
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

}  // namespace

// The program takes over this process, so its exit status and signals need no passing on.
int run_program(Arguments arguments) {
    if (!arguments.empty() && std::string_view(arguments[0]) == "--")
        arguments = arguments.subspan(1);
    else if (!arguments.empty() && arguments[0][0] == '-')
        throw Failure(kBadUsage, std::string("run has no option '") + arguments[0] + "'");
    if (arguments.empty()) throw Failure(kBadUsage, "run needs a program: rastrum run -- PROGRAM [ARGUMENT...]");

    for (const auto& [name, value] : Driver().environment()) setenv(name.c_str(), value.c_str(), 1);
    execvp(arguments[0], arguments.data());
    const int error = errno;
    throw Failure(error == ENOENT ? kNotFound : kCannotExecute,
                  std::string("cannot run '") + arguments[0] + "': " + std::strerror(error));
}

int print_environment(Arguments arguments) {
    if (!arguments.empty()) throw Failure(kBadUsage, "env takes no arguments");
    for (const auto& [name, value] : Driver().environment())
        std::printf("export %s=%s\n", name.c_str(), quoted_for_shell(value).c_str());
    return 0;
}

}  // namespace rastrum::cli
