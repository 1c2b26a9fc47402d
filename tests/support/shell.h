#pragma once

#include <sys/wait.h>

#include <array>
#include <cstdio>
#include <stdexcept>
#include <string>

namespace rastrum::test {

struct Outcome {
    int status = -1;  // -1 if a signal ended it.
    int signal = 0;
    std::string output;  // Both streams.
};

// The shell gives way to the command, so the outcome is the command's own.
inline Outcome run_command(const std::string& command) {
    FILE* pipe = popen(("exec 2>&1; exec " + command).c_str(), "r");
    if (!pipe) throw std::runtime_error("cannot run " + command);
    Outcome outcome;
    std::array<char, 4096> block;
    while (const size_t bytes = std::fread(block.data(), 1, block.size(), pipe))
        outcome.output.append(block.data(), bytes);
    const int status = pclose(pipe);
    if (WIFEXITED(status)) outcome.status = WEXITSTATUS(status);
    if (WIFSIGNALED(status)) outcome.signal = WTERMSIG(status);
    return outcome;
}

// For paths with no double quote, dollar or backslash in them.
inline std::string in_quotes(const std::string& text) { return '"' + text + '"'; }

}  // namespace rastrum::test
