// A vertex's normal is the mean of its faces', weighted by area and angle. Most vertices have all their faces within
// half the crease angle of that mean, and are done after two passes over the triangles. At the rest, each corner takes
// the mean of the faces that are within the crease angle of its own, and the vertex is split as those differ.
#include <atomic>
#include <bit>
#include <numeric>

#include "base/settings.h"
#include "base/workers.h"
#include "rastrum/geometry.h"
#include "toolkit/scene/four_faces.h"
#include "toolkit/scene/places.h"
#include "toolkit/scene/space.h"

namespace rastrum {
namespace {

constexpr uint32_t kNoVertex = ~uint32_t{0};
constexpr size_t kLeastCornersForThread = size_t{1} << 16, kFacesPerBlock = 512;

using detail::FourFaces;

Float3 unit_normal(Vec3 sum) { return detail::unit_or(sum, Vec3(0, 0, 1)); }

// Calls `visit(faces, firsts, count)` on a range of faces. If fewer than four are left, the last is repeated. Several
// are measured before any is visited, so that their divisions and roots overlap.
template <class Visit>
void for_each_four(const PackedMesh& mesh, size_t begin, size_t end, const Visit& visit) {
    const auto firsts = [end](size_t face) {
        const auto first = [&](size_t lane) { return 3 * std::min(face + lane, end - 1); };
        return FourFaces::Corners{first(0), first(1), first(2), first(3)};
    };
    std::array<FourFaces, 16> measured;
    for (; begin < end; begin += 4 * measured.size()) {
        const size_t count = std::min(measured.size(), divide_up<size_t>(end - begin, 4));
        for (size_t i = 0; i < count; ++i) measured[i] = FourFaces(mesh, firsts(begin + 4 * i));
        for (size_t i = 0; i < count; ++i)
            visit(measured[i], firsts(begin + 4 * i), std::min<size_t>(end - begin - 4 * i, 4));
    }
}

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
        : mesh_(mesh), places_(detail::first_at_each_place(mesh.positions)), normals_(mesh.positions.size()) {}

    PackedMesh make() {
        smooth();
        const std::vector<uint32_t> corners = creased_corners();
        for (size_t first = 0, last = 0; first < corners.size(); first = last) {
            while (last < corners.size() && place(corners[last]) == place(corners[first])) ++last;
            split(std::span(corners).subspan(first, last - first));
        }
        PackedMesh result = mesh_;
        result.normals = normals_;
        if (originals_.empty()) return result;
        split_normals_.insert(split_normals_.begin(), result.normals.begin(), result.normals.end());
        result.normals = std::move(split_normals_);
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

    uint32_t place(size_t corner) const {
        return places_.empty() ? mesh_.indices[corner] : places_[mesh_.indices[corner]];
    }

    // Divides the numbers below `count` among threads, if the mesh is large enough to gain by it.
    void share_out(size_t count, FunctionRef<void(size_t begin, size_t end)> work) const {
        const size_t shares = std::min<size_t>(thread_count(), 1 + mesh_.indices.size() / kLeastCornersForThread);
        parallel_for(shares, int(shares),
                     [&](size_t i, int /*thread*/) { work(count * i / shares, count * (i + 1) / shares); });
    }

    // The least and the greatest place in each block of faces.
    std::vector<std::pair<uint32_t, uint32_t>> reaches_of_blocks() const {
        std::vector<std::pair<uint32_t, uint32_t>> reaches(divide_up(mesh_.element_count(), kFacesPerBlock));
        share_out(reaches.size(), [&](size_t begin, size_t end) {
            for (size_t block = begin; block < end; ++block) {
                uint32_t least = kNoVertex, most = 0;
                const size_t first = 3 * kFacesPerBlock * block,
                             last = std::min(first + 3 * kFacesPerBlock, mesh_.indices.size());
                for (size_t corner = first; corner < last; ++corner) {
                    least = std::min(least, place(corner));
                    most = std::max(most, place(corner));
                }
                reaches[block] = {least, most};
            }
        });
        return reaches;
    }

    void add_shares(size_t block, size_t first_place, size_t end_place) const {
        const size_t first = block * kFacesPerBlock, end = std::min(first + kFacesPerBlock, mesh_.element_count());
        for_each_four(mesh_, first, end, [&](const FourFaces& faces, const FourFaces::Corners& firsts, size_t count) {
            const std::array shares{faces.shares(0), faces.shares(1), faces.shares(2)};
#pragma GCC unroll 12
            for (size_t i = 0; i < 12; ++i) {
                const uint32_t vertex = place(firsts[i / 3] + i % 3);
                if (i < 3 * count && vertex - first_place < end_place - first_place)
                    normals_[vertex] += shares[i % 3][i / 3];
            }
        });
    }

    // Each thread sums for its own places, in the triangles' order, so the sums are the same with any number of
    // threads.
    void smooth() {
        const auto reaches = reaches_of_blocks();
        share_out(normals_.size(), [&](size_t begin, size_t end) {
            for (size_t block = 0; block < reaches.size(); ++block)
                if (reaches[block].first < end && reaches[block].second >= begin) add_shares(block, begin, end);
            for (size_t vertex = begin; vertex < end; ++vertex) normals_[vertex] = unit_normal(normals_[vertex]);
        });
        for (size_t vertex = 0; vertex < places_.size(); ++vertex)
            if (places_[vertex] != vertex) normals_[vertex] = normals_[places_[vertex]];
    }

    // The corners at places that may have a crease, sorted by place.
    std::vector<uint32_t> creased_corners() const {
        const auto cosine = float(portable::direction(mesh_.crease_angle / 2).x);
        // Relaxed: a mark is only ever set, and the pool orders the results.
        std::vector<std::atomic<bool>> creased(normals_.size());
        share_out(mesh_.element_count(), [&](size_t begin, size_t end) {
            for_each_four(
                mesh_, begin, end, [&](const FourFaces& faces, const FourFaces::Corners& firsts, size_t /*count*/) {
                    for (size_t k = 0; k < 3; ++k) {
                        const auto leans =
                            faces.lean_from(FourFaces::gather(&normals_[0], mesh_.indices.data(), firsts, k), cosine);
                        if (std::bit_cast<std::array<uint64_t, 2>>(leans) == std::array<uint64_t, 2>{}) continue;
                        for (size_t lane = 0; lane < 4; ++lane)
                            if (leans[lane]) creased[place(firsts[lane] + k)].store(true, std::memory_order_relaxed);
                    }
                });
        });
        if (std::find(creased.begin(), creased.end(), true) == creased.end()) return {};
        std::vector<uint32_t> starts(normals_.size() + 1);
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
        for (size_t next = 0; next < corners.size(); next += 4) {
            const auto first = [&](size_t lane) {
                return size_t{corners[std::min(next + lane, corners.size() - 1)]} / 3 * 3;
            };
            const FourFaces faces(mesh_, {first(0), first(1), first(2), first(3)});
            for (size_t lane = 0; lane < 4 && next + lane < corners.size(); ++lane)
                fan_.push_back(
                    {faces.normals()[lane], faces.shares(corners[next + lane] % 3)[lane], Float3(0), kNoVertex});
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
        split_normals_.push_back(normal);
        return uint32_t(normals_.size() + split_normals_.size() - 1);
    }

    const PackedMesh& mesh_;
    Array<uint32_t> places_;
    Array<Float3> normals_;
    std::vector<Float3> split_normals_;  // of the copies
    double crease_cosine_ = portable::direction(mesh_.crease_angle).x - 1e-6;
    std::vector<bool> taken_ = std::vector<bool>(normals_.size());
    std::vector<uint32_t> indices_, originals_;
    std::vector<FanCorner> fan_;
};

}  // namespace

PackedMesh with_normals(const PackedMesh& mesh) {
    return mesh.topology == Topology::triangles ? NormalMaker(mesh).make() : mesh;
}

}  // namespace rastrum
