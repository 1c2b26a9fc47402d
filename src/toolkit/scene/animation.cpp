#include "rastrum/animation.h"

#include "toolkit/scene/space.h"
#include "toolkit/support/check.h"

namespace rastrum {
namespace {

class Keys {
public:
    explicit Keys(const Track& track)
        : track_(track),
          parts_(track.tween == Tween::hermite ? 3 : 1),
          width_(track.times.empty() ? 0 : track.values.size() / (track.times.size() * parts_)) {
        if (width_ == 0 || track.values.size() != width_ * parts_ * track.times.size())
            detail::fail({"a track has ", track.values.size(), " numbers for ", track.times.size(), " keys"});
    }

    std::vector<double> value(size_t key) const { return part(key, parts_ / 2); }

    // A quaternion and its opposite are one rotation; this picks the one that is nearer to `guide`.
    std::vector<double> value_near(size_t key, const std::vector<double>& guide) const {
        std::vector<double> result = value(key);
        if (is_rotation() && parts_ == 1 && glm::dot(quaternion(result), quaternion(guide)) < 0)
            for (double& number : result) number = -number;
        return result;
    }

    // A spline's slope is that of the chord between the key's neighbours, as Catmull and Rom have it.
    std::vector<double> slope(size_t key, bool leaving, const std::vector<double>& here) const {
        if (parts_ == 3) return part(key, leaving ? 2 : 0);
        const size_t before = key - (key > 0), after = key + (key + 1 < track_.times.size());
        std::vector<double> result = value_near(after, here);
        const std::vector<double> from = value_near(before, here);
        for (size_t i = 0; i < width_; ++i)
            result[i] = (result[i] - from[i]) / (track_.times[after] - track_.times[before]);
        return result;
    }

    bool is_rotation() const { return track_.property == Property::rotation && width_ == 4; }
    static Vec4 quaternion(const std::vector<double>& v) { return {v[0], v[1], v[2], v[3]}; }

private:
    std::vector<double> part(size_t key, size_t index) const {
        const double* const first = &track_.values[(key * parts_ + index) * width_];
        return {first, first + width_};
    }

    const Track& track_;
    size_t parts_, width_;
};

// The shares of two unit quaternions in the one that is so far along the arc between them.
Vec2 arc_shares(Vec4 from, Vec4 to, double t) {
    const double angle = 2 * portable::angle_of({glm::length(from + to), glm::length(from - to)});
    if (angle < 1e-6) return {1 - t, t};
    return Vec2(portable::direction((1 - t) * angle).y, portable::direction(t * angle).y) /
           portable::direction(angle).y;
}

}  // namespace

std::vector<double> Track::at(double time) const {
    const Keys keys(*this);
    const size_t next = std::upper_bound(times.begin(), times.end(), time) - times.begin();
    if (next == 0) return keys.value(0);
    std::vector<double> from = keys.value(next - 1);
    if (next == times.size() || tween == Tween::step) return from;

    const std::vector<double> to = keys.value_near(next, from);
    const double span = times[next] - times[next - 1], t = (time - times[next - 1]) / span, s = 1 - t;
    if (tween == Tween::linear) {
        const Vec2 shares =
            keys.is_rotation() ? arc_shares(Keys::quaternion(from), Keys::quaternion(to), t) : Vec2(s, t);
        for (size_t i = 0; i < from.size(); ++i) from[i] = shares.x * from[i] + shares.y * to[i];
        return from;
    }
    const std::vector<double> leaving = keys.slope(next - 1, true, from), arriving = keys.slope(next, false, to);
    for (size_t i = 0; i < from.size(); ++i)
        from[i] += (to[i] - from[i]) * t * t * (3 - 2 * t) + span * s * t * (s * leaving[i] - t * arriving[i]);
    return from;
}

double Animation::duration() const {
    double last = 0;
    for (const Track& track : tracks)
        if (!track.times.empty()) last = std::max(last, track.times.back());
    return last;
}

}  // namespace rastrum
