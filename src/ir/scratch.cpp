#include "ir/scratch.h"

#include <pthread.h>

#include <bit>
#include <memory>
#include <new>

#include "base/memory.h"

namespace rastrum::ir {
namespace {

// A thread_local object would be destroyed before exit handlers that still draw.
pthread_key_t make_scratch_key() {
    pthread_key_t key{};
    if (pthread_key_create(&key, [](void* memory) { delete static_cast<Memory*>(memory); }) != 0)
        throw std::bad_alloc();
    return key;
}

}  // namespace

std::byte* thread_scratch(size_t size) {
    static const pthread_key_t key = make_scratch_key();
    auto* memory = static_cast<Memory*>(pthread_getspecific(key));
    if (memory && memory->size() >= size) return memory->data();
    auto larger = std::make_unique<Memory>(std::bit_ceil(size));
    if (pthread_setspecific(key, larger.get()) != 0) throw std::bad_alloc();
    delete memory;
    return larger.release()->data();
}

}  // namespace rastrum::ir
