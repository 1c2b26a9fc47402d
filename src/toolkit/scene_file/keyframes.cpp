#include "toolkit/scene_file/keyframes.h"

#include <algorithm>

namespace rastrum::scene_file {

bool has_keys(const Value& value) { return value.find("keys") || value.find("tween"); }

std::vector<std::pair<double, const Value*>> by_number(const Value& value) {
    std::vector<std::pair<double, const Value*>> entries;
    for (const Value::Entry& entry : mapping(value)) entries.emplace_back(number(*entry.key), entry.value);
    if (entries.empty()) value.fail({"expected one or more numbers, each with a value"});
    std::stable_sort(entries.begin(), entries.end(), [](const auto& a, const auto& b) { return a.first < b.first; });
    return entries;
}

Track read_track(const Value& value, const std::function<std::vector<double>(const Value&)>& read_key) {
    if (!has_keys(value)) return {.times = {0}, .values = read_key(value)};
    Track track;
    const auto read_keys = [&](const Value& keys) {
        for (const auto& [time, key] : by_number(keys)) {
            const std::vector<double> parts = located(*key, read_key);
            if (parts.size() * track.times.size() != track.values.size()) key->fail({"the keys differ in length"});
            track.times.push_back(time);
            track.values.insert(track.values.end(), parts.begin(), parts.end());
        }
    };
    read(value, {required({"keys", read_keys}), {"tween", track.tween, one_of<Tween>("step linear spline")}});
    return track;
}

}  // namespace rastrum::scene_file
