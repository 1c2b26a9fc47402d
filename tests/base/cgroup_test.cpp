#include "base/cgroup.h"

#include <gtest/gtest.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <map>

namespace rastrum {
namespace {

std::optional<int> limit_with(const std::map<std::string, std::string>& files) {
    const std::filesystem::path root = testing::TempDir() + "rastrum-cgroup-" + std::to_string(getpid());
    for (const auto& [name, text] : files) {
        std::filesystem::create_directories((root / name).parent_path());
        std::ofstream(root / name) << text;
    }
    const std::optional<int> limit = cgroup_cpu_limit(root / "membership", root / "mount");
    std::filesystem::remove_all(root);
    return limit;
}

TEST(Cgroup, Version2TakesTheTightestAncestorAndRoundsUp) {
    EXPECT_EQ(limit_with({{"membership", "0::/pod/job\n"},
                          {"mount/pod/cpu.max", "250000 100000\n"},
                          {"mount/pod/job/cpu.max", "800000 100000\n"}}),
              3);
}

TEST(Cgroup, Version1IsFoundAtTheRootOfAContainersMount) {
    EXPECT_EQ(limit_with({{"membership", "5:cpuset:/docker/1\n4:cpu,cpuacct:/docker/1\n"},
                          {"mount/cpu/cpu.cfs_quota_us", "50000\n"},
                          {"mount/cpu/cpu.cfs_period_us", "100000\n"}}),
              1);
}

TEST(Cgroup, NoQuotaIsNoLimit) {
    EXPECT_EQ(limit_with({{"membership", "0::/\n"}, {"mount/cpu.max", "max 100000\n"}}), std::nullopt);
    EXPECT_EQ(limit_with({{"membership", "1:cpu:/\n"}, {"mount/cpu/cpu.cfs_quota_us", "-1\n"}}), std::nullopt);
    EXPECT_EQ(limit_with({}), std::nullopt);
}

}  // namespace
}  // namespace rastrum
