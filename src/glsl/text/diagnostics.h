// The first error ends a compilation or a link: it is thrown, and becomes the last line of the log.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "glsl/options.h"
#include "glsl/types.h"

namespace rastrum::glsl {

struct Location {
    uint32_t source = 0;
    uint32_t line = 1;
    uint32_t column = 1;
};

struct Failure {
    std::string line;
};

// Text from the user. It is shortened, and bytes that are not printable ASCII are escaped.
struct Quoted {
    std::string_view text;
};

void append(std::string& message, std::string_view text);
void append(std::string& message, int64_t number);
void append(std::string& message, Quoted quoted);
void append(std::string& message, const Type& type);
void append(std::string& message, Stage stage);
void append(std::string& message, Location location);

template <class... Parts>
std::string join(const Parts&... parts) {
    std::string message;
    (append(message, parts), ...);
    return message;
}

// Out of line, to keep the frames of the recursive parser small.
template <class... Parts>
[[noreturn, gnu::cold, gnu::noinline]] void fail(Location at, Parts... parts) {
    throw Failure{join(at, ": error: ", parts..., "\n")};
}

template <class... Parts>
[[noreturn, gnu::cold, gnu::noinline]] void fail_link(Parts... parts) {
    throw Failure{join("error: ", parts..., "\n")};
}

template <class... Parts>
[[gnu::cold, gnu::noinline]] void warn(std::string& log, Location at, Parts... parts) {
    constexpr size_t kMaxWarningBytes = 16384;
    if (log.size() < kMaxWarningBytes) log += join(at, ": warning: ", parts..., "\n");
}

// Prints the text and its log if RASTRUM_DEBUG has `source`.
void dump_source(Stage stage, std::string_view source, std::string_view log);

// Counts one level of recursion while it lives.
class Nested {
public:
    Nested(uint32_t& depth, uint32_t limit, Location at, const char* what) : depth_(depth) {
        if (depth_ >= limit) fail(at, what, " are nested more than ", limit, " deep");
        ++depth_;
    }
    Nested(const Nested&) = delete;
    Nested& operator=(const Nested&) = delete;
    ~Nested() { --depth_; }

private:
    uint32_t& depth_;
};

}  // namespace rastrum::glsl
