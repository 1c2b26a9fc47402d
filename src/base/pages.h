// Mappings for large blocks. A fresh page costs ten times as much as filling it, and programs replace their buffers and
// textures every frame, so the last few mappings are kept for the next blocks of about their size.
#pragma once

#include <cstddef>

namespace rastrum {

inline constexpr size_t kMostSpareBytes = size_t{40} << 20;

struct Pages {
    std::byte* data;
    bool are_fresh;  // And so zero.
};

// Throws std::bad_alloc. Any thread may call these.
Pages take_pages(size_t size);
void give_pages_back(std::byte* data, size_t size) noexcept;

// Zeroed bytes that end where an inaccessible page begins, with another before their first page. Sanitizers cannot see
// generated code, but these catch it.
std::byte* take_guarded_pages(size_t size);
void give_guarded_pages_back(std::byte* data, size_t size);

}  // namespace rastrum
