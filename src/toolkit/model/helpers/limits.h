// A helper holds itself to limits that grow with what it reads.
#pragma once

#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>

#include "toolkit/model/archive.h"
#include "toolkit/model/helper.h"

namespace rastrum::model {

inline constexpr const char* kTooMuchMemory =
    "it needs too much memory for a file of its size, so it is probably damaged";

class Limits {
public:
    Limits() {
        prctl(PR_SET_DUMPABLE, 0);
        allow(size_t{1} << 30, 5);
    }

    // Compressed files unfold a hundredfold, and the slowest readers take about a second for a megabyte.
    void allow_for_input(size_t bytes) { allow(256 * bytes, double(bytes) * 2e-6); }

    // The clock on the wall is for a helper that waits and does not work. It is slack, since the machine may be busy.
    void allow(size_t bytes, double seconds) {
        rlimit limit{};
        getrlimit(RLIMIT_DATA, &limit);
        limit.rlim_cur = std::min<rlim_t>(bytes_ += bytes, limit.rlim_max);
        setrlimit(RLIMIT_DATA, &limit);
        extend(ITIMER_PROF, seconds);
        extend(ITIMER_REAL, 24 * seconds);
    }

private:
    static void extend(int clock, double seconds) {
        itimerval timer{};
        getitimer(clock, &timer);
        const int64_t microseconds = timer.it_value.tv_usec + int64_t(seconds * 1e6);
        timer.it_value = {timer.it_value.tv_sec + microseconds / 1000000, microseconds % 1000000};
        setitimer(clock, &timer, nullptr);
    }

    // The libraries' own data is not the file's doing.
    static size_t bytes_in_use() {
        size_t pages = 0;
        std::ifstream sizes("/proc/self/statm");
        for (int field = 0; field < 6; ++field) sizes >> pages;
        return pages * getpagesize();
    }

    size_t bytes_ = bytes_in_use();
};

// Replies with what `work(limits)` gives, or with why it failed. Gives the program's status.
template <class Work>
int serve(const Work& work) noexcept try {
    Limits limits;
    try {
        auto result = work(limits);
        write_reply(kReplyDescriptor, result);
    } catch (const Error& error) {
        write_failure(kReplyDescriptor, cause_of(error));
    } catch (const std::bad_alloc&) {
        write_failure(kReplyDescriptor, kTooMuchMemory);
    } catch (const std::exception& error) {
        write_failure(kReplyDescriptor, std::string("it is damaged: ") + error.what());
    }
    return 0;
} catch (...) {
    return 1;
}

}  // namespace rastrum::model
