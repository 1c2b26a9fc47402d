#include "base/workers.h"

#include <gtest/gtest.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cfenv>
#include <stdexcept>
#include <thread>
#include <vector>

#include "base/settings.h"

namespace rastrum {
namespace {

bool runs_each_task_once() {
    std::vector<std::atomic<int>> runs(1000);
    parallel_for(runs.size(), kMaxThreads, [&](size_t index, int thread) { runs[index] += thread < thread_count(); });
    return std::all_of(runs.begin(), runs.end(), [](const std::atomic<int>& count) { return count == 1; });
}

TEST(Workers, RunEachTaskOnceHoweverTheTasksDivide) {
    for (int threads = 0; threads <= 5; ++threads) {
        for (size_t count = 0; count <= 20; ++count) {
            std::vector<std::atomic<int>> runs(count);
            parallel_for(count, threads,
                         [&](size_t index, int thread) { runs.at(index) += thread < std::max(threads, 1); });
            EXPECT_EQ(std::count(runs.begin(), runs.end(), 1), count) << threads << " threads";
        }
    }
}

TEST(Workers, ServeSeveralCallersAndNestedJobs) {
    std::atomic<int> good = 0;
    const auto caller = [&] {
        for (int round = 0; round < 50; ++round)
            parallel_for(2, 2, [&](size_t, int) { good += runs_each_task_once(); });
    };
    std::thread other(caller);
    caller();
    other.join();
    EXPECT_EQ(good, 200);
}

TEST(Workers, PassOnAnExceptionAndGoOn) {
    const auto fail = [](size_t index, int) {
        if (index == 77) throw std::runtime_error("task 77");
    };
    EXPECT_THROW(parallel_for(100, kMaxThreads, fail), std::runtime_error);
    EXPECT_TRUE(runs_each_task_once());
}

TEST(Workers, WorkInAChildForkedWhileAnotherThreadUsesThem) {
    std::atomic<bool> stop = false;
    std::thread busy([&] {
        while (!stop) runs_each_task_once();
    });
    for (int round = 0; round < 10; ++round) {
        const pid_t child = fork();
        if (child == 0) _exit(runs_each_task_once() ? 0 : 1);
        int status = -1;
        waitpid(child, &status, 0);
        EXPECT_EQ(status, 0);
    }
    stop = true;
    busy.join();
}

TEST(Workers, RoundToNearestAndRestoreTheCallersMode) {
    volatile float one = 1, tiny = 1e-10F;
    std::atomic<int> rounded_up = 0;
    std::fesetround(FE_UPWARD);
    parallel_for(1000, kMaxThreads, [&](size_t, int) { rounded_up += one + tiny > 1; });
    const volatile float afterwards = one + tiny;
    std::fesetround(FE_TONEAREST);
    EXPECT_EQ(rounded_up, 0);
    EXPECT_GT(afterwards, 1);
}

}  // namespace
}  // namespace rastrum
