// Any value that can be animated may be written as {keys: {TIME: VALUE, ...}, tween: ...}.
#pragma once

#include "rastrum/animation.h"
#include "toolkit/scene_file/fields.h"

namespace rastrum::scene_file {

bool has_keys(const Value& value);

// The entries of a mapping whose keys are numbers, in their order.
std::vector<std::pair<double, const Value*>> by_number(const Value& value);

Track read_track(const Value& value, const std::function<std::vector<double>(const Value&)>& read_key);

inline std::vector<double> flattened(double value) { return {value}; }
inline std::vector<double> flattened(std::vector<double> values) { return values; }
template <int N, class Number>
std::vector<double> flattened(const glm::vec<N, Number>& vector) {
    std::vector<double> values(N);
    for (int i = 0; i < N; ++i) values[i] = vector[i];
    return values;
}

// A plain value gives a track of one key.
template <class Read>
auto track_of(Read reader) {
    return
        [=](const Value& value) { return read_track(value, [&](const Value& key) { return flattened(reader(key)); }); };
}

// Makes the fields of one node or material.
struct Animator {
    std::vector<Track>& tracks;
    int index = 0;

    void add(Property property, Track track) const {
        track.property = property;
        track.index = index;
        if (property == Property::visible) track.tween = Tween::step;
        tracks.push_back(std::move(track));
    }

    // The target of an animated field takes the first key's value.
    template <class Target, class Read>
    Field field(const char* key, Property property, Target& target, Read reader) const {
        return {key, [*this, property, &target, reader](const Value& value) {
                    if (has_keys(value)) add(property, track_of(reader)(value));
                    target = Target(reader(has_keys(value) ? *by_number(*value.find("keys"))[0].second : value));
                }};
    }
};

}  // namespace rastrum::scene_file
