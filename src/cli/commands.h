#pragma once

#include <span>
#include <stdexcept>
#include <string>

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

// Each returns the exit status.
int run_program(Arguments arguments);
int print_environment(Arguments arguments);
int print_information(Arguments arguments);

}  // namespace rastrum::cli
