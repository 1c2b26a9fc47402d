// One sweep from left to right that cuts the inside into monotone pieces and triangulates them as it goes: Garey,
// Johnson, Preparata and Tarjan, "Triangulating a simple polygon", 1978. Edges that cross are found as they become
// neighbours: Shamos and Hoey, "Geometric intersection problems", 1976. Coordinates are scaled to 61-bit integers, so
// every decision is exact and none can contradict another.
#include <algorithm>
#include <map>
#include <optional>

#include "rastrum/polygon.h"
#include "toolkit/support/check.h"

namespace rastrum {
namespace {

struct Vertex {
    int64_t x = 0, y = 0;
    uint32_t index = 0;

    bool operator==(const Vertex& other) const { return x == other.x && y == other.y; }
    bool operator<(const Vertex& other) const { return x != other.x ? x < other.x : y < other.y; }
};

// 1 if c is to the left of the line from a to b, -1 if to the right, 0 if on it.
int orientation(const Vertex& a, const Vertex& b, const Vertex& c) {
    const __int128 area = __int128(b.x - a.x) * (c.y - a.y) - __int128(b.y - a.y) * (c.x - a.x);
    return (area > 0) - (area < 0);
}

struct SweptEdge {
    Vertex left, right;

    int side_of(const Vertex& vertex) const { return orientation(left, right, vertex); }
    bool separates(const SweptEdge& other) const { return side_of(other.left) * side_of(other.right) < 0; }
};

// Orders, from the bottom up, edges that all meet the sweep line.
struct IsBelow {
    using is_transparent = void;

    bool operator()(const SweptEdge& edge, const Vertex& vertex) const { return edge.side_of(vertex) > 0; }
    bool operator()(const Vertex& vertex, const SweptEdge& edge) const { return edge.side_of(vertex) < 0; }
    bool operator()(const SweptEdge& a, const SweptEdge& b) const {
        if (a.left == b.left) return (*this)(a, b.right);
        return a.left < b.left ? (*this)(a, b.left) : (*this)(a.left, b);
    }
};

enum class Boundary { floor, ceiling };

// What is left of a monotone piece behind the sweep line: a chain of vertices that bulges inwards from one boundary.
struct Funnel {
    std::vector<Vertex> chain;
    Boundary boundary = Boundary::floor;

    // A vertex on the other boundary sees all of the chain; one on the same boundary sees as far as it bends away.
    void add(const Vertex& vertex, Boundary side, std::vector<Triangle>& triangles) {
        const Vertex last = chain.back();
        const int convex = boundary == Boundary::floor ? 1 : -1;
        for (; chain.size() > 1; chain.pop_back()) {
            const Vertex &a = chain[chain.size() - 2], &b = chain.back();
            const int turn = orientation(a, b, vertex);
            if (side == boundary && turn != convex) break;
            if (turn > 0) triangles.push_back({a.index, b.index, vertex.index});
            if (turn < 0) triangles.push_back({b.index, a.index, vertex.index});
        }
        if (side != boundary) chain = {last};
        chain.push_back(vertex);
        boundary = side;
    }

    void close(const Vertex& vertex, std::vector<Triangle>& triangles) {
        add(vertex, boundary == Boundary::floor ? Boundary::ceiling : Boundary::floor, triangles);
    }
};

// The inside between two neighbouring edges. Where two have merged, both funnels wait for the next vertex.
struct Interior {
    Funnel lower;
    std::optional<Funnel> upper;
};

class Triangulator {
public:
    std::vector<Triangle> run(std::vector<SweptEdge> edges, std::vector<Vertex> vertices) {
        std::stable_sort(vertices.begin(), vertices.end());
        vertices.erase(std::unique(vertices.begin(), vertices.end()), vertices.end());
        std::sort(edges.begin(), edges.end(), [](const SweptEdge& a, const SweptEdge& b) { return a.left < b.left; });
        auto next = edges.begin();
        for (const Vertex& vertex : vertices) {
            std::vector<SweptEdge> leaving;
            for (; next != edges.end() && next->left == vertex; ++next) leaving.push_back(*next);
            visit(vertex, leaving);
        }
        return std::move(triangles_);
    }

private:
    // Each edge on the sweep line, with the inside above it if there is one.
    using Status = std::multimap<SweptEdge, std::optional<Interior>, IsBelow>;

    void visit(const Vertex& vertex, std::vector<SweptEdge>& leaving) {
        const auto first = status_.lower_bound(vertex), last = status_.upper_bound(vertex);
        std::optional<Interior> outside;
        std::optional<Interior>& below = first == status_.begin() ? outside : std::prev(first)->second;
        std::optional<Funnel> above;
        if (first == last && below) above = split(*below, vertex);
        if (first != last && below) below = Interior{extend(*below, vertex, Boundary::ceiling)};
        for (auto edge = first; edge != last; ++edge) {
            if (!(edge->first.right == vertex)) leaving.push_back({vertex, edge->first.right});
            if (!edge->second) continue;
            if (std::next(edge) == last)
                above = extend(*edge->second, vertex, Boundary::floor);
            else
                close(*edge->second, vertex);
        }
        status_.erase(first, last);
        if (leaving.empty() && below)
            below->upper = std::move(above);
        else
            insert(leaving, last, below.has_value(), std::move(above), vertex);
        check_neighbours(status_.lower_bound(vertex));
        check_neighbours(last);
    }

    void insert(std::vector<SweptEdge>& leaving, Status::iterator before, bool inside, std::optional<Funnel> above,
                const Vertex& vertex) {
        std::sort(leaving.begin(), leaving.end(), IsBelow());
        for (const SweptEdge& edge : leaving) {
            std::optional<Interior>& interior = status_.emplace_hint(before, edge, std::nullopt)->second;
            inside = !inside;
            if (inside) interior = Interior{Funnel{{vertex}}};
        }
        if (above) std::prev(before)->second = Interior{std::move(*above)};
    }

    Funnel extend(Interior& interior, const Vertex& vertex, Boundary side) {
        if (interior.upper) {
            if (side == Boundary::floor) std::swap(interior.lower, *interior.upper);
            interior.upper->close(vertex, triangles_);
        }
        interior.lower.add(vertex, side, triangles_);
        return std::move(interior.lower);
    }

    void close(Interior& interior, const Vertex& vertex) {
        interior.lower.close(vertex, triangles_);
        if (interior.upper) interior.upper->close(vertex, triangles_);
    }

    // Joins a vertex in mid-interior to the latest one seen there. Leaves the lower part and returns the upper.
    Funnel split(Interior& interior, const Vertex& vertex) {
        const bool merged = interior.upper.has_value();
        Funnel upper = merged ? std::move(*interior.upper) : Funnel{{interior.lower.chain.back()}};
        if (!merged && interior.lower.boundary == Boundary::floor) std::swap(interior.lower, upper);
        interior.upper.reset();
        interior.lower.add(vertex, Boundary::ceiling, triangles_);
        upper.add(vertex, Boundary::floor, triangles_);
        return upper;
    }

    void check_neighbours(Status::const_iterator upper) const {
        if (upper == status_.begin() || upper == status_.end()) return;
        const SweptEdge &a = std::prev(upper)->first, &b = upper->first;
        if (a.separates(b) && b.separates(a))
            detail::fail({"cannot triangulate: the edge between vertices ", a.left.index, " and ", a.right.index,
                          " crosses the edge between ", b.left.index, " and ", b.right.index});
    }

    Status status_;
    std::vector<Triangle> triangles_;
};

// The power of two that takes the largest coordinate to just under 2^61.
int grid_exponent(std::span<const Polygon> contours) {
    double largest = 0;
    for (const Polygon& contour : contours) {
        detail::check_all_finite(contour, "a polygon's coordinate");
        for (const Vec2 point : contour) largest = std::max({largest, std::abs(point.x), std::abs(point.y)});
    }
    return largest > 0 ? 60 - std::ilogb(largest) : 0;
}

}  // namespace

std::vector<Triangle> triangulate(std::span<const Polygon> contours) {
    const int exponent = grid_exponent(contours);
    std::vector<Vertex> vertices;
    std::vector<SweptEdge> edges;
    for (const Polygon& contour : contours) {
        const size_t first = vertices.size();
        for (const Vec2 point : contour)
            vertices.push_back({int64_t(std::ldexp(point.x, exponent)), int64_t(std::ldexp(point.y, exponent)),
                                uint32_t(vertices.size())});
        for (size_t i = 0; i < contour.size(); ++i) {
            const Vertex &a = vertices[first + i], &b = vertices[first + (i + 1) % contour.size()];
            if (!(a == b)) edges.push_back({std::min(a, b), std::max(a, b)});
        }
    }
    return Triangulator().run(std::move(edges), std::move(vertices));
}

}  // namespace rastrum
