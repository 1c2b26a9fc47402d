// Fuchs, Kedem and Naylor, "On visible surface generation by a priori tree structures", 1980. There is one eye, so the
// tree is walked as it is built, with a stack of cells. A plane through the eye may divide a cell too: this keeps the
// tree balanced on convex surfaces, where every face's own plane has all the others on one side.
#include "toolkit/vector/bsp.h"

#include <algorithm>
#include <numeric>

#include "toolkit/support/random.h"

namespace rastrum::drawing {
namespace {

// The plane of one of a cell's faces, or else a line in the picture. The positive side is painted last.
struct Divider {
    std::optional<uint32_t> face;
    Linear line;

    Side side(const Faces& cell, uint32_t i) const {
        if (!face) return side_of(cell.corners(i), line, kThin);
        return i == *face ? Side::neither : depth_order(cell[i], cell[*face], cell.corners(i));
    }
    Linear quantity(const Faces& cell, uint32_t i) const {
        return face ? cell[i].nearness - cell[*face].nearness : line;
    }
};

// The sum of the squares of the sides' sizes, from a sample. It favours both balance and few splits.
double division_cost(const Faces& cell, const Divider& divider) {
    double positive = 0, negative = 0, count = 0;
    for (uint32_t i = 0; i < cell.size(); i += 1 + cell.size() / 48, ++count) {
        const Side side = divider.side(cell, i);
        positive += side == Side::positive || side == Side::both;
        negative += side == Side::negative || side == Side::both;
    }
    // A line uses up no face, so it must shrink both sides.
    if (!divider.face && std::max(positive, negative) > 0.8 * count) return kMaxMagnitude;
    return positive * positive + negative * negative;
}

Divider choose_divider(const Faces& cell, detail::Random& random) {
    Divider best;
    double least = kMaxMagnitude;
    const auto consider = [&](const Divider& divider) {
        const double cost = division_cost(cell, divider);
        if (cost < least) std::tie(best, least) = std::pair(divider, cost);
    };
    // A line cuts near and far faces in the same place, where antialiasing can let the far ones show. So small cells,
    // which need no balancing, do without.
    constexpr uint32_t kTries = 6, kFewestForLines = 128;
    for (uint32_t attempt = 0; attempt < std::min(kTries, cell.size()); ++attempt) {
        const uint32_t face = cell.size() <= kTries ? attempt : uint32_t(random.bits() % cell.size());
        consider({face, {}});
        if (cell.size() < kFewestForLines) continue;
        const Corners corners = cell.corners(face);
        const size_t corner = random.bits() % corners.size();
        const Vec2 from = corners[corner], to = corners[(corner + 1) % corners.size()];
        consider({{}, Linear::inside(from, to)});
        consider({{}, Linear::inside(from, from + perpendicular(to - from))});
    }
    return best;
}

struct Cell {
    Faces faces;
    bool flat = false;  // all its faces are in one plane
};

// Leaves the far side on top of the stack.
void divide(const Faces& cell, const Divider& divider, std::vector<Cell>& stack) {
    Faces front, within, back;
    Polygon positive, negative;
    for (uint32_t i = 0; i < cell.size(); ++i) {
        const Side side = divider.side(cell, i);
        if (side == Side::both) {
            split(cell.corners(i), divider.quantity(cell, i), 0, positive, negative);
            if (positive.size() > 2) front.add(cell[i], positive);
            if (negative.size() > 2) back.add(cell[i], negative);
        } else {
            (side == Side::positive ? front : side == Side::negative ? back : within).add(cell, i);
        }
    }
    stack.push_back({std::move(front)});
    stack.push_back({std::move(within), true});
    stack.push_back({std::move(back)});
}

void add_coplanar(const Faces& cell, Faces& sorted) {
    std::vector<uint32_t> order(cell.size());
    std::iota(order.begin(), order.end(), 0);
    std::stable_sort(order.begin(), order.end(),
                     [&](uint32_t a, uint32_t b) { return cell[b].wins_tie_with(cell[a]); });
    for (const uint32_t i : order) sorted.add(cell, i);
}

}  // namespace

void sort_by_bsp(Faces faces, Faces& sorted, Work& work) {
    constexpr uint64_t kStepsPerFace = 16;  // what choosing a divider and copying a face cost, beside a test of a box
    detail::Random random(1);
    std::vector<Cell> stack;
    stack.push_back({std::move(faces)});
    while (!stack.empty()) {
        const Cell cell = std::move(stack.back());
        stack.pop_back();
        work.spend(kStepsPerFace * cell.faces.size());
        if (cell.flat || cell.faces.size() <= 1)
            add_coplanar(cell.faces, sorted);
        else
            divide(cell.faces, choose_divider(cell.faces, random), stack);
        Work::check_pieces(sorted.size());
    }
}

}  // namespace rastrum::drawing
