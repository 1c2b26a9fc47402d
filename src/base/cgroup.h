#pragma once

#include <optional>
#include <string>

namespace rastrum {

// The CPU quota of this process's cgroup and those above it, in cores rounded up. Both cgroup versions are read.
std::optional<int> cgroup_cpu_limit(const std::string& membership_file = "/proc/self/cgroup",
                                    const std::string& mount = "/sys/fs/cgroup");

}  // namespace rastrum
