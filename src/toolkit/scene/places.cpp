// Vertices are first dealt into buckets by a hash of their position. Each bucket's table then fits a core's own cache.
#include "toolkit/scene/places.h"

#include <bit>
#include <numeric>

namespace rastrum::detail {
namespace {

constexpr size_t kVerticesPerBucket = size_t{1} << 15;

struct HashedVertex {
    uint32_t hash, vertex;
};

uint32_t hash_of_place(Float3 position) {
    uint64_t bits = 0;
    for (int axis = 0; axis < 3; ++axis)  // adding 0 turns -0 into 0
        bits = (std::rotl(bits, 29) ^ std::bit_cast<uint32_t>(position[axis] + 0.0f)) * 0x9e3779b97f4a7c15;
    return bits >> 32;
}

// Each bucket holds its vertices in order.
class PlaceBuckets {
public:
    explicit PlaceBuckets(std::span<const Float3> positions)
        : count_(divide_up(positions.size(), kVerticesPerBucket)),
          vertices_(positions.size()),
          starts_(divide_up(positions.size(), kValuesPerTask)) {
        for_each_range(positions.size(), kValuesPerTask,
                       [&](size_t begin, size_t end) { deal(positions, begin, end); });
    }

    size_t count() const { return count_; }

    std::vector<HashedVertex> bucket(size_t index) const {
        std::vector<HashedVertex> all;
        all.reserve(kVerticesPerBucket + kVerticesPerBucket / 16);
        for (const std::vector<size_t>& starts : starts_)
            all.insert(all.end(), &vertices_[0] + starts[index], &vertices_[0] + starts[index + 1]);
        return all;
    }

private:
    size_t bucket_of(uint32_t hash) const { return hash * count_ >> 32; }

    void deal(std::span<const Float3> positions, size_t begin, size_t end) {
        std::vector<uint32_t> hashes(end - begin);
        std::vector<size_t> next(count_ + 1);
        next[0] = begin;
        for (size_t i = begin; i < end; ++i) ++next[bucket_of(hashes[i - begin] = hash_of_place(positions[i])) + 1];
        std::partial_sum(next.begin(), next.end(), next.begin());
        starts_[begin / kValuesPerTask] = next;
        for (size_t i = begin; i < end; ++i)
            vertices_[next[bucket_of(hashes[i - begin])]++] = {hashes[i - begin], uint32_t(i)};
    }

    size_t count_;
    Array<HashedVertex> vertices_;
    std::vector<std::vector<size_t>> starts_;  // of each bucket, in each task's range
};

struct Twin {
    uint32_t vertex, first;
};

std::vector<Twin> twins_among(const std::vector<HashedVertex>& vertices, std::span<const Float3> positions) {
    const int bits = int(std::bit_width(3 * vertices.size() + 1));
    std::vector<uint32_t> slots(size_t{1} << bits);  // a place in `vertices` from 1, or 0
    std::vector<Twin> twins;
    for (uint32_t i = 0; i < vertices.size(); ++i) {
        const HashedVertex own = vertices[i];
        const auto is_twin = [&](HashedVertex other) {
            return other.hash == own.hash && positions[other.vertex] == positions[own.vertex];
        };
        size_t slot = own.hash * 0x9e3779b1U >> (32 - bits);
        while (slots[slot] != 0 && !is_twin(vertices[slots[slot] - 1])) slot = (slot + 1) & (slots.size() - 1);
        if (slots[slot] == 0)
            slots[slot] = i + 1;
        else
            twins.push_back({own.vertex, vertices[slots[slot] - 1].vertex});
    }
    return twins;
}

}  // namespace

Array<uint32_t> first_at_each_place(std::span<const Float3> positions) {
    const PlaceBuckets buckets(positions);
    std::vector<std::vector<Twin>> twins(buckets.count());
    for_each_task(twins.size(), [&](size_t i) { twins[i] = twins_among(buckets.bucket(i), positions); });
    if (std::ranges::all_of(twins, [](const std::vector<Twin>& some) { return some.empty(); })) return {};
    Array<uint32_t> firsts = counting(positions.size());
    for (const std::vector<Twin>& some : twins)
        for (const Twin& twin : some) firsts[twin.vertex] = twin.first;
    return firsts;
}

}  // namespace rastrum::detail
