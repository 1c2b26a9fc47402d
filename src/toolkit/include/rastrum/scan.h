// The classic scan conversions, free of any canvas. Pixel (i, j) is the square from (i, j) to (i + 1, j + 1). Each
// function visits only the pixels of a window, and takes time for those alone, however far the shape runs on.
#pragma once

#include <functional>
#include <vector>

#include "rastrum/vector.h"

namespace rastrum {

// The pixels with min <= (x, y) < max.
struct Window {
    glm::ivec2 min{0}, max{0};

    bool contains(int64_t x, int64_t y) const { return x >= min.x && x < max.x && y >= min.y && y < max.y; }
};

struct LinePixel {
    int x = 0, y = 0;
    double along = 0;  // 0 at the start of the line and 1 at its end
    double coverage = 1;
};
using PlotPixel = std::function<void(const LinePixel&)>;

// One pixel in each row or column, from the pixel that holds `from` to the one that holds `to`. The DDA follows the
// true line; Bresenham's joins the two pixels' centres in integers, and picks the same pixels in either direction.
void dda_line(Vec2 from, Vec2 to, const Window& window, const PlotPixel& plot);
void bresenham_line(Vec2 from, Vec2 to, const Window& window, const PlotPixel& plot);

// Two pixels in each row or column, which share its coverage by how near the line is to each.
void wu_line(Vec2 from, Vec2 to, const Window& window, const PlotPixel& plot);

// The ring of pixels nearest to a circle about a pixel's centre, each once.
void midpoint_circle(glm::ivec2 center, int radius, const Window& window,
                     const std::function<void(int x, int y)>& plot);

// The pixels of row y with x0 <= x < x1.
struct PixelSpan {
    int y = 0, x0 = 0, x1 = 0;
};

enum class Connectivity { four, eight };

// The pixels that `belongs` accepts and that are joined to `seed` through others that it accepts, each once.
std::vector<PixelSpan> flood(glm::ivec2 seed, const Window& window, Connectivity connectivity,
                             const std::function<bool(int x, int y)>& belongs);

}  // namespace rastrum
