// A vertex's normal is the mean of its faces', weighted by area and angle. Most vertices have all their faces within
// half the crease angle of that mean, and are done after two passes over the triangles. At the rest, each corner takes
// the mean of the faces that are within the crease angle of its own, and the vertex is split as those differ.
#include <atomic>
#include <bit>
#include <numeric>

#include "base/settings.h"
#include "base/workers.h"
#include "rastrum/geometry.h"
#include "toolkit/scene/space.h"

namespace rastrum {
namespace {

constexpr uint32_t kNoVertex = ~uint32_t{0};
constexpr size_t kLeastCornersForThread = size_t{1} << 16;

// For each vertex, the first one at its position.
std::vector<uint32_t> first_at_place(std::span<const Float3> positions) {
    const int bits = int(std::bit_width(positions.size() + positions.size() / 2 + 1));
    std::vector<uint32_t> table(size_t{1} << bits, kNoVertex), firsts(positions.size());
    const auto home = [&](size_t vertex) {
        uint64_t hash = 0;
        for (int axis = 0; axis < 3; ++axis)  // adding 0 turns -0 into 0
            hash = (std::rotl(hash, 29) ^ std::bit_cast<uint32_t>(positions[vertex][axis] + 0.0f)) * 0x9e3779b97f4a7c15;
        return hash >> (64 - bits);
    };
    for (uint32_t vertex = 0; vertex < positions.size(); ++vertex) {
        if (vertex + 16 < positions.size()) __builtin_prefetch(&table[home(vertex + 16)]);
        size_t slot = home(vertex);
        while (table[slot] != kNoVertex && positions[table[slot]] != positions[vertex])
            slot = (slot + 1) & (table.size() - 1);
        if (table[slot] == kNoVertex) table[slot] = vertex;
        firsts[vertex] = table[slot];
    }
    return firsts;
}

class MeshFace {
public:
    [[gnu::always_inline]] MeshFace(const PackedMesh& mesh, size_t first_corner) {
        const uint32_t* const index = &mesh.indices[first_corner];
        const Vec3 a(mesh.positions[index[0]]), b(mesh.positions[index[1]]), c(mesh.positions[index[2]]);
        edges_ = {b - a, c - b, a - c};
        across_ = glm::cross(edges_[0], edges_[1]);
        size_ = glm::length(across_);
    }

    bool has_area() const { return size_ > 0; }
    Vec3 normal() const { return has_area() ? across_ / size_ : Vec3(0); }
    bool is_within(Float3 normal, double cosine) const { return glm::dot(across_, Vec3(normal)) >= cosine * size_; }

    // sin / (sin + |cos|) is within 0.05 of an angle's share of a right angle.
    Vec3 share(size_t corner) const {
        if (!has_area()) return Vec3(0);
        const double along = -glm::dot(edges_[corner], edges_[(corner + 2) % 3]),
                     angle = size_ / (size_ + std::abs(along));
        return across_ * (along >= 0 ? angle : 2 - angle);
    }

private:
    std::array<Vec3, 3> edges_{};
    Vec3 across_{0};
    double size_ = 0;
};

Float3 unit_normal(Vec3 sum) { return detail::unit_or(sum, Vec3(0, 0, 1)); }

template <class Value>
void append_copies(SharedArray<Value>& array, std::span<const uint32_t> originals) {
    if (array.empty()) return;
    std::vector<Value> values;
    values.reserve(array.size() + originals.size());
    values.assign(array.begin(), array.end());
    for (const uint32_t original : originals) values.push_back(array[original]);
    array = std::move(values);
}

void append_vertex_copies(PackedMesh& mesh, std::span<const uint32_t> originals) {
    append_copies(mesh.positions, originals);
    append_copies(mesh.tangents, originals);
    for (SharedArray<Float2>& uvs : mesh.uvs) append_copies(uvs, originals);
    append_copies(mesh.colors, originals);
    append_copies(mesh.joints, originals);
    append_copies(mesh.joint_weights, originals);
    for (MorphTarget& target : mesh.morph_targets) {
        append_copies(target.positions, originals);
        append_copies(target.normals, originals);
    }
}

class NormalMaker {
public:
    explicit NormalMaker(const PackedMesh& mesh)
        : mesh_(mesh), places_(first_at_place(mesh.positions)), normals_(mesh.positions.size(), Float3(0)) {}

    PackedMesh make() {
        smooth();
        const std::vector<uint32_t> corners = creased_corners();
        for (size_t first = 0, last = 0; first < corners.size(); first = last) {
            while (last < corners.size() && place(corners[last]) == place(corners[first])) ++last;
            split(std::span(corners).subspan(first, last - first));
        }
        PackedMesh result = mesh_;
        result.normals = std::move(normals_);
        if (originals_.empty()) return result;
        result.indices = std::move(indices_);
        append_vertex_copies(result, originals_);
        return result;
    }

private:
    struct FanCorner {
        Vec3 normal, share;
        Float3 result;
        uint32_t vertex;
    };

    uint32_t place(size_t corner) const { return places_[mesh_.indices[corner]]; }

    // Divides the numbers below `count` among threads, if the mesh is large enough to gain by it.
    void share_out(size_t count, FunctionRef<void(size_t begin, size_t end)> work) const {
        const size_t shares = std::min<size_t>(thread_count(), 1 + mesh_.indices.size() / kLeastCornersForThread);
        parallel_for(shares, int(shares),
                     [&](size_t i, int /*thread*/) { work(count * i / shares, count * (i + 1) / shares); });
    }

    // Each thread sums for its own places, in the triangles' order, so the sums are the same with any number of
    // threads.
    void smooth() {
        share_out(normals_.size(), [&](size_t begin, size_t end) {
            const auto owns = [&](uint32_t vertex) { return vertex - begin < end - begin; };
            for (size_t first = 0; first < mesh_.indices.size(); first += 3) {
                const uint32_t a = place(first), b = place(first + 1), c = place(first + 2);
                if (!owns(a) && !owns(b) && !owns(c)) continue;
                const MeshFace face(mesh_, first);
                if (owns(a)) normals_[a] += Float3(face.share(0));
                if (owns(b)) normals_[b] += Float3(face.share(1));
                if (owns(c)) normals_[c] += Float3(face.share(2));
            }
            for (size_t vertex = begin; vertex < end; ++vertex) normals_[vertex] = unit_normal(normals_[vertex]);
        });
        for (size_t vertex = 0; vertex < normals_.size(); ++vertex)
            if (places_[vertex] != vertex) normals_[vertex] = normals_[places_[vertex]];
    }

    // The corners at places that may have a crease, sorted by place.
    std::vector<uint32_t> creased_corners() const {
        const double cosine = portable::direction(mesh_.crease_angle / 2).x;
        // Relaxed: a mark is only ever set, and the pool orders the results.
        std::vector<std::atomic<bool>> creased(places_.size());
        share_out(mesh_.element_count(), [&](size_t begin, size_t end) {
            for (size_t first = 3 * begin; first < 3 * end; first += 3) {
                const MeshFace face(mesh_, first);
                for (size_t k = 0; k < 3; ++k)
                    if (!face.is_within(normals_[mesh_.indices[first + k]], cosine))
                        creased[place(first + k)].store(true, std::memory_order_relaxed);
            }
        });
        if (std::find(creased.begin(), creased.end(), true) == creased.end()) return {};
        std::vector<uint32_t> starts(places_.size() + 1);
        for (size_t corner = 0; corner < mesh_.indices.size(); ++corner)
            if (creased[place(corner)]) ++starts[place(corner) + 1];
        std::partial_sum(starts.begin(), starts.end(), starts.begin());
        std::vector<uint32_t> corners(starts.back());
        for (uint32_t corner = 0; corner < mesh_.indices.size(); ++corner)
            if (creased[place(corner)]) corners[starts[place(corner)]++] = corner;
        return corners;
    }

    // A corner looks at no more than kReach others on either side, which keeps a great fan's time linear.
    void split(std::span<const uint32_t> corners) {
        constexpr size_t kReach = 32;
        fan_.clear();
        for (const uint32_t corner : corners) {
            const MeshFace face(mesh_, corner - corner % 3);
            fan_.push_back({face.normal(), face.share(corner % 3), Float3(0), kNoVertex});
        }
        for (size_t i = 0; i < fan_.size(); ++i) {
            if (fan_[i].normal == Vec3(0)) continue;
            const size_t first = i - std::min(i, kReach), last = std::min(fan_.size(), i + kReach + 1);
            const uint32_t vertex = mesh_.indices[corners[i]];
            Vec3 sum(0);
            for (size_t k = first; k < last; ++k)
                if (glm::dot(fan_[i].normal, fan_[k].normal) >= crease_cosine_) sum += fan_[k].share;
            fan_[i].result = unit_normal(sum);
            for (size_t k = first; k < i; ++k)
                if (fan_[k].result == fan_[i].result && mesh_.indices[corners[k]] == vertex)
                    fan_[i].vertex = fan_[k].vertex;
            if (fan_[i].vertex == kNoVertex) fan_[i].vertex = vertex_with(vertex, fan_[i].result);
            if (fan_[i].vertex != vertex) indices_[corners[i]] = fan_[i].vertex;
        }
    }

    // The vertex itself for its first normal, and a copy for each other.
    uint32_t vertex_with(uint32_t vertex, Float3 normal) {
        if (!taken_[vertex]) {
            taken_[vertex] = true;
            normals_[vertex] = normal;
            return vertex;
        }
        if (indices_.empty()) indices_.assign(mesh_.indices.begin(), mesh_.indices.end());
        originals_.push_back(vertex);
        normals_.push_back(normal);
        return uint32_t(normals_.size() - 1);
    }

    const PackedMesh& mesh_;
    std::vector<uint32_t> places_;
    std::vector<Float3> normals_;
    double crease_cosine_ = portable::direction(mesh_.crease_angle).x - 1e-9;
    std::vector<bool> taken_ = std::vector<bool>(places_.size());
    std::vector<uint32_t> indices_, originals_;
    std::vector<FanCorner> fan_;
};

}  // namespace

PackedMesh with_normals(const PackedMesh& mesh) {
    return mesh.topology == Topology::triangles ? NormalMaker(mesh).make() : mesh;
}

}  // namespace rastrum
