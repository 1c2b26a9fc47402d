#include "base/workers.h"

#include <linux/futex.h>
#include <pthread.h>
#include <sched.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <csignal>
#include <exception>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "base/float_environment.h"
#include "base/fork_safe_mutex.h"
#include "base/log.h"
#include "base/settings.h"

namespace rastrum {
namespace {

// Waking a sleeping thread takes about as long as a small job, so a thread watches for a moment before it sleeps.
constexpr std::chrono::microseconds kWatchTime{200};

// A counter that threads wait on. It is a bare futex, since std::atomic::wait keeps state that fork() would corrupt.
class Signal {
public:
    uint32_t value() const { return value_.load(); }

    void advance(int sleepers_to_wake) {
        ++value_;
        if (sleepers_.load() > 0) syscall(SYS_futex, &value_, FUTEX_WAKE_PRIVATE, sleepers_to_wake);
    }

    void wait_past(uint32_t seen) {
        const auto deadline = std::chrono::steady_clock::now() + kWatchTime;
        while (value() == seen && std::chrono::steady_clock::now() < deadline) sched_yield();
        ++sleepers_;
        while (value() == seen) syscall(SYS_futex, &value_, FUTEX_WAIT_PRIVATE, seen, nullptr);
        --sleepers_;
    }

private:
    std::atomic<uint32_t> value_ = 0;
    std::atomic<int> sleepers_ = 0;
};

// From 1, for a worker's whole life. Its seat, by contrast, goes by who comes first to each job.
thread_local int worker_number = 0;

// Runs one job at a time. A worker joins by taking a seat; the caller removes the empty seats when it runs out of
// work, and so never waits for a worker to wake.
class Pool {
public:
    void run(int helpers, FunctionRef<void(int)> work) {
        start_workers(helpers);
        work_ = &work;
        helpers_ = helpers;
        const uint32_t finished_before = finished_.value();
        seats_ = helpers;
        posted_.advance(helpers);
        call(0);
        const uint32_t joined = helpers - seats_.exchange(0);
        for (uint32_t seen; (seen = finished_.value()) != finished_before + joined;) finished_.wait_past(seen);
        if (failed_.exchange(false)) std::rethrow_exception(std::exchange(failure_, nullptr));
    }

private:
    // The application's signals must go to its own threads, so workers start with all of them blocked.
    void start_workers(int wanted) {
        if (workers_ >= wanted) return;
        sigset_t all, previous;
        sigfillset(&all);
        pthread_sigmask(SIG_SETMASK, &all, &previous);
        for (pthread_t thread; workers_ < wanted && pthread_create(&thread, nullptr, serve, this) == 0; ++workers_) {
            pthread_setname_np(thread, "rastrum");
            pthread_detach(thread);
        }
        pthread_sigmask(SIG_SETMASK, &previous, nullptr);
    }

    static void* serve(void* self) {
        Pool& pool = *static_cast<Pool*>(self);
        const StandardFloatEnvironment environment;
        worker_number = ++pool.numbered_;
        for (;;) {
            const uint32_t seen = pool.posted_.value();
            pool.join_job();
            pool.posted_.wait_past(seen);
        }
    }

    void join_job() {
        int seat = seats_.load();
        while (seat > 0 && !seats_.compare_exchange_weak(seat, seat - 1)) {
        }
        if (seat == 0) return;
        call(helpers_ + 1 - seat);
        finished_.advance(1);
    }

    void call(int thread) {
        try {
            (*work_)(thread);
        } catch (...) {
            if (!failed_.exchange(true)) failure_ = std::current_exception();
        }
    }

    int workers_ = 0;
    int helpers_ = 0;
    const FunctionRef<void(int)>* work_ = nullptr;
    std::atomic<int> seats_ = 0, numbered_ = 0;
    std::atomic<bool> failed_ = false;
    std::exception_ptr failure_;
    Signal posted_, finished_;
};

// The pool is never destroyed, as workers outlive exit handlers. A child of fork() has none of them, and starts anew.
ForkSafeMutex pool_mutex;
Pool* pool = nullptr;
thread_local bool owns_pool = false;

[[gnu::constructor]] void forget_pool_after_fork() {
    pthread_atfork(nullptr, nullptr, [] { pool = nullptr; });
}

void run_job(int threads, FunctionRef<void(int)> work) {
    const StandardFloatEnvironment environment;
    const int helpers = std::min(threads, thread_count()) - 1;
    std::unique_lock lock(pool_mutex, std::defer_lock);
    if (helpers <= 0 || owns_pool || !lock.try_lock()) return work(0);
    if (!pool) pool = new Pool;
    struct Ownership {
        Ownership() { owns_pool = true; }
        ~Ownership() { owns_pool = false; }
    } ownership;
    pool->run(helpers, work);
}

// Consecutive tasks. Their owner takes them from the front and others from the back, so each keeps to one stretch.
class alignas(64) Share {
public:
    void assign(size_t begin, size_t end) {
        begin_ = begin;
        size_ = end - begin;
    }

    // Relaxed: this only hands out indices, and the pool orders the results.
    std::optional<size_t> take(bool from_front) {
        const uint64_t taken = taken_.fetch_add(from_front ? 1 : uint64_t{1} << 32, std::memory_order_relaxed);
        const size_t front = uint32_t(taken), back = taken >> 32;
        if (front + back >= size_) return std::nullopt;
        return begin_ + (from_front ? front : size_ - 1 - back);
    }

private:
    size_t begin_ = 0, size_ = 0;
    std::atomic<uint64_t> taken_ = 0;
};

std::string microseconds_now() {
    const auto time = std::chrono::steady_clock::now().time_since_epoch();
    return std::to_string(std::chrono::duration_cast<std::chrono::microseconds>(time).count());
}

}  // namespace

void run_in_parallel(int threads, FunctionRef<void(int)> work) {
    static const bool logs = debug_enabled("jobs");
    if (!logs) return run_job(threads, work);
    const std::string start = microseconds_now();
    run_job(threads, work);
    log_line("job for " + std::to_string(threads) + " threads from " + start + " to " + microseconds_now() + " us");
}

void parallel_for(size_t count, int threads, FunctionRef<void(size_t, int)> task) {
    const auto useful_threads = int(std::min<size_t>(std::max(threads, 1), count));
    std::vector<Share> shares(std::min(useful_threads, thread_count()));
    for (size_t i = 0; i < shares.size(); ++i)
        shares[i].assign(count * i / shares.size(), count * (i + 1) / shares.size());
    run_in_parallel(useful_threads, [&](int thread) {
        for (size_t step = 0; step < shares.size(); ++step) {
            Share& share = shares[(worker_number + step) % shares.size()];
            while (const std::optional<size_t> index = share.take(step == 0)) task(*index, thread);
        }
    });
}

}  // namespace rastrum
