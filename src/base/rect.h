#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>

namespace rastrum {

// The pixels with x0 <= x < x1 and y0 <= y < y1.
struct Rect {
    int x0 = 0, y0 = 0, x1 = 0, y1 = 0;

    // Saturates, since applications pass sizes such as INT_MAX to mean "everything".
    static constexpr Rect from_size(int x, int y, int width, int height) {
        const auto end = [](int start, int size) {
            return int(std::min<int64_t>(int64_t{start} + size, std::numeric_limits<int>::max()));
        };
        return {x, y, end(x, width), end(y, height)};
    }

    constexpr int width() const { return x1 - x0; }
    constexpr int height() const { return y1 - y0; }
    constexpr bool empty() const { return x0 >= x1 || y0 >= y1; }
    constexpr bool contains(const Rect& other) const {
        return x0 <= other.x0 && y0 <= other.y0 && x1 >= other.x1 && y1 >= other.y1;
    }
    constexpr Rect moved(int dx, int dy) const { return {x0 + dx, y0 + dy, x1 + dx, y1 + dy}; }
    bool operator==(const Rect&) const = default;
};

// Rectangles that do not meet give one at the origin, since arithmetic on their far edges could overflow.
constexpr Rect intersect(const Rect& a, const Rect& b) {
    const Rect shared{std::max(a.x0, b.x0), std::max(a.y0, b.y0), std::min(a.x1, b.x1), std::min(a.y1, b.y1)};
    return shared.empty() ? Rect{} : shared;
}

}  // namespace rastrum
