#include "toolkit/ray/photon_map.h"

#include <algorithm>
#include <array>

#include "rastrum/bounds.h"
#include "toolkit/ray/sampling.h"

namespace rastrum::ray {
namespace {

constexpr size_t kNeighbours = 16;
constexpr size_t kLeafPhotons = 6;

void build_tree(std::span<Photon> photons) {
    if (photons.size() <= kLeafPhotons) return;
    Box3 box;
    for (const Photon& photon : photons) box.add(photon.position);
    const Vec3 size = box.size();
    const int axis = size.x > std::max(size.y, size.z) ? 0 : size.y > size.z ? 1 : 2;
    const size_t middle = photons.size() / 2;
    std::nth_element(photons.begin(), photons.begin() + middle, photons.end(),
                     [&](const Photon& a, const Photon& b) { return a.position[axis] < b.position[axis]; });
    photons[middle].axis = axis;
    build_tree(photons.first(middle));
    build_tree(photons.subspan(middle + 1));
}

class Neighbours {
public:
    Neighbours(Float3 position, Float3 normal, float reach)
        : position_(position), normal_(normal), limit_(reach * reach) {}

    void search(std::span<const Photon> photons) {
        while (photons.size() > kLeafPhotons) {
            const size_t middle = photons.size() / 2;
            const Photon& divider = photons[middle];
            const float gap = position_[divider.axis] - divider.position[divider.axis];
            const std::span<const Photon> below = photons.first(middle), above = photons.subspan(middle + 1);
            search(gap < 0 ? below : above);
            if (gap * gap >= limit_) return;
            consider(divider);
            photons = gap < 0 ? above : below;
        }
        for (const Photon& photon : photons) consider(photon);
    }

    // A smooth kernel, over a disc that ends at the furthest, is right on average for evenly spread photons.
    Float3 density() const {
        Float3 sum(0);
        for (size_t i = 0; i < count_; ++i)
            sum += found_[i].photon->power * float(squared(1 - found_[i].square / limit_));
        return count_ > 0 && limit_ > 0 ? sum * (3 / (float(kPi) * limit_)) : Float3(0);
    }

private:
    void consider(const Photon& photon) {
        const Float3 offset = photon.position - position_;
        const float square = glm::dot(offset, offset);
        if (square >= limit_ || glm::dot(photon.normal, normal_) < 0.7f) return;
        size_t place = std::min(count_, kNeighbours - 1);
        for (; place > 0 && found_[place - 1].square > square; --place) found_[place] = found_[place - 1];
        found_[place] = {square, &photon};
        count_ = std::min(count_ + 1, kNeighbours);
        if (count_ == kNeighbours) limit_ = found_.back().square;
    }

    struct Found {
        float square;
        const Photon* photon;
    };

    Float3 position_, normal_;
    float limit_;                           // the square of the distance that is searched
    std::array<Found, kNeighbours> found_;  // nearest first
    size_t count_ = 0;
};

}  // namespace

PhotonMap::PhotonMap(std::vector<Photon> photons) : photons_(std::move(photons)) { build_tree(photons_); }

Float3 PhotonMap::irradiance(Float3 position, Float3 normal, float reach) const {
    Neighbours neighbours(position, normal, reach);
    neighbours.search(photons_);
    return neighbours.density();
}

}  // namespace rastrum::ray
