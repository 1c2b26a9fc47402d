#pragma once

#include <span>
#include <stdexcept>
#include <string>

#include "base/log.h"

namespace rastrum::cli {

// What follows the command's name. A null pointer follows the last.
using Arguments = std::span<char*>;

// Ends the command with a message on stderr.
class Failure : public std::runtime_error {
public:
    Failure(int status, const std::string& message) : std::runtime_error(message), status_(status) {}

    int status() const { return status_; }

private:
    int status_;
};

// The last three are those of env(1) and the shells.
inline constexpr int kBadUsage = 2;
inline constexpr int kDriverFailed = 125;
inline constexpr int kCannotExecute = 126;
inline constexpr int kNotFound = 127;

// Runs a program's body, and turns what it throws into a message and an exit status.
inline int report_failures(int (*body)(int count, char** words), int count, char** words) {
    try {
        return body(count, words);
    } catch (const Failure& failure) {
        log_line(failure.what());
        return failure.status();
    } catch (const std::exception& error) {
        log_line(error.what());
        return 1;
    }
}

// Each returns the exit status.
int render_files(Arguments arguments);
int view_file(Arguments arguments);
int run_program(Arguments arguments);
int print_environment(Arguments arguments);
int print_information(Arguments arguments);

}  // namespace rastrum::cli
