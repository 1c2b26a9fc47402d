#include "base/fork_safe_mutex.h"

#include <pthread.h>

namespace rastrum {
namespace {

// Held for reading by each thread that holds a ForkSafeMutex, and for writing across fork(). Readers go ahead of a
// waiting writer, so a worker can still take a lock for the job that fork() is waiting on.
pthread_rwlock_t fork_gate = PTHREAD_RWLOCK_INITIALIZER;

[[gnu::constructor]] void guard_fork() {
    pthread_atfork([] { pthread_rwlock_wrlock(&fork_gate); }, [] { pthread_rwlock_unlock(&fork_gate); },
                   [] { pthread_rwlock_init(&fork_gate, nullptr); });
}

}  // namespace

void ForkSafeMutex::lock() {
    pthread_rwlock_rdlock(&fork_gate);
    mutex_.lock();
}

bool ForkSafeMutex::try_lock() {
    pthread_rwlock_rdlock(&fork_gate);
    if (mutex_.try_lock()) return true;
    pthread_rwlock_unlock(&fork_gate);
    return false;
}

void ForkSafeMutex::unlock() {
    mutex_.unlock();
    pthread_rwlock_unlock(&fork_gate);
}

}  // namespace rastrum
