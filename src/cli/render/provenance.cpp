#include "cli/render/provenance.h"

#include <sys/stat.h>
#include <sys/xattr.h>

#include <filesystem>
#include <optional>

#include "toolkit/support/file.h"

namespace rastrum::cli {
namespace {

constexpr const char* kMarkName = "user.rastrum.source";

// A hash, so that a picture that is passed on names no folder. There is none for a pipe or where there is no file.
std::optional<size_t> mark_for(const std::string& output, const std::string& input) {
    struct stat status {};
    if (stat(output.c_str(), &status) != 0 || detail::Destination(output).is_stream) return std::nullopt;
    std::error_code absent;
    std::string facts = std::filesystem::canonical(input, absent);
    for (const int64_t fact : {status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec})
        facts += ' ' + std::to_string(fact);
    return std::hash<std::string>()(facts);
}

}  // namespace

void mark_as_made_from(const std::string& output, const std::string& input) {
    if (const std::optional<size_t> mark = mark_for(output, input))
        setxattr(output.c_str(), kMarkName, &*mark, sizeof *mark, 0);
}

bool would_replace_unmarked(const std::string& output, const std::string& input) {
    const std::optional<size_t> wanted = mark_for(output, input);
    size_t found = 0;
    return wanted && (getxattr(output.c_str(), kMarkName, &found, sizeof found) != sizeof found || found != *wanted);
}

}  // namespace rastrum::cli
