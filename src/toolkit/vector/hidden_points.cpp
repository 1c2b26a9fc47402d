#include "toolkit/vector/hidden_points.h"

#include <algorithm>

#include "rastrum/image.h"

namespace rastrum::drawing {
namespace {

// A grid whose cells count as covered only once a disc holds all of one, so nothing that shows is dropped.
class DiscCover {
public:
    DiscCover(Vec2 size, double cell_size)
        : cell_size_(cell_size), covered_(int(size.x / cell_size) + 1, int(size.y / cell_size) + 1) {}

    // Tells whether any of the point may show.
    bool add(const Mark& point) {
        const Vec2 center = Vec2(point.places.from) / cell_size_, last(covered_.width() - 1, covered_.height() - 1);
        const double radius = point.pen.width / (2 * cell_size_);
        const glm::ivec2 low = glm::max(center - radius, Vec2(0)), high = glm::min(center + radius, last);
        bool shows = false;
        for (int y = low.y; y <= high.y; ++y) {
            for (int x = low.x; x <= high.x; ++x) {
                if (covered_(x, y)) continue;
                const Vec2 offset = glm::abs(Vec2(x, y) + 0.5 - center);
                const Vec2 nearest = glm::max(offset - 0.5, 0.0), farthest = offset + 0.5;
                shows |= glm::dot(nearest, nearest) < radius * radius;
                covered_(x, y) = point.pen.color.a == 255 && glm::dot(farthest, farthest) <= radius * radius;
            }
        }
        return shows;
    }

private:
    double cell_size_;
    Grid<uint8_t> covered_;
};

}  // namespace

void drop_covered_points(std::vector<Mark>& front_first, Vec2 picture_size) {
    double widest = 0;
    for (const Mark& mark : front_first)
        if (mark.is_point()) widest = std::max(widest, double(mark.pen.width));
    if (widest == 0) return;
    DiscCover cover(picture_size, std::max({widest / 10, picture_size.x / 4096, picture_size.y / 4096}));
    size_t kept = 0;
    for (const Mark& mark : front_first)
        if (!mark.is_point() || cover.add(mark)) front_first[kept++] = mark;
    front_first.resize(kept);
}

}  // namespace rastrum::drawing
