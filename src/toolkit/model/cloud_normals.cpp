// Hoppe et al., "Surface reconstruction from unorganized points", 1992: the normal is the direction in which a point's
// neighbours spread least. It is found for a sample of a large cloud, and the other points take a near one's.
#include "toolkit/model/cloud_normals.h"

#include <glm/matrix.hpp>

#include "toolkit/scene/space.h"

namespace rastrum::model {
namespace {

constexpr size_t kMostCloudSamples = size_t{1} << 17, kMostNeighbours = 64;

// The adjugate's greatest eigenvector is the matrix's least, and squaring it leaves little of the others.
Float3 least_spread(const Mat3& spread) {
    Mat3 power(glm::cross(spread[1], spread[2]), glm::cross(spread[2], spread[0]), glm::cross(spread[0], spread[1]));
    for (int i = 0; i < 3; ++i) {
        power *= 1 / (power[0].x + power[1].y + power[2].z);
        power *= power;
    }
    const int longest = power[0].x > power[1].y ? (power[0].x > power[2].z ? 0 : 2) : power[1].y > power[2].z ? 1 : 2;
    return detail::unit_or(power[longest], Vec3(0, 0, 1));
}

// `reach` is the square of the distance at which a neighbour counts for a sixteenth.
Float3 normal_among(std::span<const Float3> neighbours, Vec3 point, double reach) {
    Mat3 products(0);
    Vec3 sum(0);
    double total = 0;
    for (const Float3& neighbour : neighbours) {
        const Vec3 offset = Vec3(neighbour) - point;
        const double root = reach / (reach + glm::dot(offset, offset)), weight = root * root * root * root;
        products += glm::outerProduct(offset, offset * weight);
        sum += offset * weight;
        total += weight;
    }
    return least_spread(products - glm::outerProduct(sum, sum / total));
}

// A k-d tree with no links: each range of samples is split at its middle.
class CloudTree {
public:
    explicit CloudTree(std::span<const Float3> points) : samples_(std::min(points.size(), kMostCloudSamples)) {
        // Even steps would fall in line with a scanner's rows.
        for (size_t i = 0; i < samples_.size(); ++i) {
            const size_t first = i * points.size() / samples_.size(), end = (i + 1) * points.size() / samples_.size();
            samples_[i] = points[first + (i * 0x9e3779b97f4a7c15 >> 40) % (end - first)];
        }
        splits_.resize(samples_.size());
        split(0, samples_.size(), false);
    }

    Array<Float3> normals() const {
        Array<Float3> result(samples_.size());
        for_each_task(groups_.size(), [&](size_t index) {
            const std::span<const Float3> group = groups_[index];
            const Vec3 size = detail::box_around(group).size();
            for (const Float3& sample : group)
                result[&sample - samples_.data()] = normal_among(group, sample, glm::dot(size, size) / 32);
        });
        return result;
    }

    size_t sample_near(const Float3& point) const {
        size_t first = 0;
        for (size_t count = samples_.size(); count > 1;) {
            const Split& split = splits_[first + count / 2];
            const size_t is_after = point[split.axis] >= split.at;
            first += is_after * (count / 2);
            count = (count + is_after) / 2;
        }
        return first;
    }

private:
    struct Split {
        float at;
        int axis;
    };

    void split(size_t first, size_t count, bool is_in_group) {
        const std::span range(samples_.data() + first, count);
        if (!is_in_group && count <= kMostNeighbours) groups_.emplace_back(range);
        if (count < 2) return;
        const Vec3 size = detail::box_around(range).size();
        const int axis = size.x == detail::largest(size) ? 0 : size.y > size.z ? 1 : 2;
        std::ranges::nth_element(range, range.begin() + std::ssize(range) / 2, {}, [&](Float3 p) { return p[axis]; });
        splits_[first + count / 2] = {range[count / 2][axis], axis};
        split(first, count / 2, count <= kMostNeighbours);
        split(first + count / 2, count - count / 2, count <= kMostNeighbours);
    }

    std::vector<Float3> samples_;
    std::vector<Split> splits_;                    // by the sample that starts the second half
    std::vector<std::span<const Float3>> groups_;  // of neighbours
};

}  // namespace

Array<Float3> estimate_normals(std::span<const Float3> points) {
    const CloudTree tree(points);
    const Array<Float3> normals = tree.normals();
    return generate(points.size(), [&](size_t i) { return normals[tree.sample_near(points[i])]; });
}

}  // namespace rastrum::model
