#include "base/cgroup.h"

#include <algorithm>
#include <array>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <string_view>

#include "base/memory.h"
#include "base/text.h"

namespace rastrum {
namespace {

std::string read_small_file(const std::string& path) {
    std::FILE* file = std::fopen(path.c_str(), "re");
    if (!file) return {};
    std::array<char, 4096> text;
    const size_t size = std::fread(text.data(), 1, text.size(), file);
    std::fclose(file);
    return {text.data(), size};
}

// An unlimited quota is "max" in version 2 and -1 in version 1.
int cores_in(const std::string& directory, bool unified) {
    const std::string text =
        unified ? read_small_file(directory + "/cpu.max")
                : read_small_file(directory + "/cpu.cfs_quota_us") + read_small_file(directory + "/cpu.cfs_period_us");
    char* rest = nullptr;
    const long quota = std::strtol(text.c_str(), &rest, 10);
    const long period = std::strtol(rest, nullptr, 10);
    return quota > 0 && period > 0 ? int(std::min<long>(divide_up(quota, period), INT_MAX)) : INT_MAX;
}

// A line is ID:CONTROLLERS:PATH, with no controllers in version 2.
int cores_for_membership(std::string_view line, const std::string& mount) {
    line.remove_prefix(line.find(':') + 1);
    const std::string_view controllers = line.substr(0, line.find(':'));
    const bool unified = controllers.empty();
    if (!unified && !lists(controllers, "cpu")) return INT_MAX;

    const std::string root = unified ? mount : mount + "/cpu";
    int cores = cores_in(root, unified);
    for (std::string path(line.substr(line.find(':') + 1)); path.size() > 1 && path[0] == '/';
         path.resize(path.rfind('/')))
        cores = std::min(cores, cores_in(root + path, unified));
    return cores;
}

}  // namespace

std::optional<int> cgroup_cpu_limit(const std::string& membership_file, const std::string& mount) {
    const std::string text = read_small_file(membership_file);
    int cores = INT_MAX;
    for (size_t start = 0, end; (end = text.find('\n', start)) != std::string::npos; start = end + 1)
        cores = std::min(cores, cores_for_membership(std::string_view(text).substr(start, end - start), mount));
    return cores == INT_MAX ? std::nullopt : std::optional(cores);
}

}  // namespace rastrum
