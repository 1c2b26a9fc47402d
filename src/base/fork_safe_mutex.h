#pragma once

#include <mutex>

namespace rastrum {

// A mutex that no other thread holds across fork(), where it would stay locked for ever in the child: fork() waits
// until all of them are free. They may be nested.
class ForkSafeMutex {
public:
    void lock();
    bool try_lock();
    void unlock();

private:
    std::mutex mutex_;
};

}  // namespace rastrum
