#pragma once

#include <memory>
#include <memory_resource>
#include <span>
#include <string_view>
#include <type_traits>
#include <utility>

namespace rastrum::glsl {

// Storage that is freed all at once.
class Arena {
public:
    template <class T, class... Arguments>
    T* make(Arguments&&... arguments) {
        return new (allocate<T>(1)) T{std::forward<Arguments>(arguments)...};
    }

    template <class T>
    std::span<T> array(size_t count) {
        T* items = allocate<T>(count);
        std::uninitialized_value_construct_n(items, count);
        return {items, count};
    }

    template <class Range>
    auto copy(const Range& range) {
        using T = typename Range::value_type;
        T* items = allocate<T>(range.size());
        std::uninitialized_copy(range.begin(), range.end(), items);
        return std::span<T>(items, range.size());
    }

    std::string_view copy_text(std::string_view text) { return {copy(text).data(), text.size()}; }

private:
    template <class T>
    T* allocate(size_t count) {
        static_assert(std::is_trivially_destructible_v<T>);
        return std::pmr::polymorphic_allocator<T>(&memory_).allocate(count);
    }

    static constexpr size_t kFirstChunk = 8192;
    std::pmr::monotonic_buffer_resource memory_{kFirstChunk, std::pmr::new_delete_resource()};
};

}  // namespace rastrum::glsl
