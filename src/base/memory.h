#pragma once

#include <cstddef>

namespace rastrum {

template <class T>
constexpr T divide_up(T value, T divisor) {
    return (value + divisor - 1) / divisor;
}

template <class T>
constexpr T round_up(T value, T multiple) {
    return divide_up(value, multiple) * multiple;
}

// A block of bytes that generated code may address. Pages of a large block cost nothing until they are touched.
class Memory {
public:
    // Generated code loads whole words, so this many readable bytes follow every block.
    static constexpr size_t kSlack = 64;
    static constexpr size_t kAlignment = 64;
    // Generated code addresses a block with 31-bit offsets.
    static constexpr size_t kMaxSize = (size_t{1} << 31) - kSlack;

    // Zeroed. Throws std::bad_alloc, also past kMaxSize.
    explicit Memory(size_t size);
    // For a block that is about to be written from end to end. Its bytes are arbitrary.
    struct Unfilled {};
    Memory(size_t size, Unfilled);
    // Bytes that someone else owns, such as a segment shared with the X server. They must include the slack.
    Memory(std::byte* data, size_t size) : data_(data), size_(size) {}
    Memory(const Memory&) = delete;
    Memory& operator=(const Memory&) = delete;
    ~Memory();

    // For a block that will be used all over, and not in order: a tile or a texture lookup touches a page for each row.
    // `from` is a multiple of the size of a page.
    void prefer_huge_pages(size_t from = 0) const;

    std::byte* data() const { return data_; }
    size_t size() const { return size_; }

private:
    enum class Source { borrowed, heap, pages, guarded_pages };

    // Says whether the bytes are zero.
    bool allocate();

    std::byte* data_ = nullptr;
    size_t size_ = 0;
    Source source_ = Source::borrowed;
};

}  // namespace rastrum
