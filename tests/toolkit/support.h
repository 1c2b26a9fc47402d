#pragma once

#include <gtest/gtest.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <functional>
#include <map>
#include <sstream>

#include "rastrum/error.h"
#include "rastrum/mesh.h"
#include "toolkit/support/random.h"

// The statement must throw an Error whose message holds `words`.
#define EXPECT_REFUSED(words, ...) EXPECT_TRUE(::rastrum::test::refused(words, [&] { (void)(__VA_ARGS__); }))

namespace rastrum::test {

inline constexpr double kNan = std::numeric_limits<double>::quiet_NaN();

inline ::testing::AssertionResult refused(const char* words, const std::function<void()>& statement) {
    try {
        statement();
    } catch (const Error& error) {
        if (std::string_view(error.what()).find(words) != std::string_view::npos) return ::testing::AssertionSuccess();
        return ::testing::AssertionFailure() << "the message was: " << error.what();
    }
    return ::testing::AssertionFailure() << "nothing was thrown";
}

class Dice : public detail::Random {
public:
    using Random::Random;

    double between(double low, double high) { return low + (high - low) * uniform(); }

    template <int N>
    Vec<N> point(double low, double high) {
        Vec<N> result;
        for (int axis = 0; axis < N; ++axis) result[axis] = between(low, high);
        return result;
    }

    template <int N>
    std::vector<Vec<N>> points(size_t count, double low, double high) {
        std::vector<Vec<N>> result(count);
        for (Vec<N>& each : result) each = point<N>(low, high);
        return result;
    }
};

// A name in the temporary folder. Whatever has it is removed at the end.
struct ScratchFile {
    explicit ScratchFile(const std::string& ending)
        : name(::testing::TempDir() + "rastrum-" + std::to_string(getpid()) + ending) {}
    ScratchFile(const std::string& ending, std::string_view content) : ScratchFile(ending) {
        std::ofstream(name, std::ios::binary) << content;
    }
    ~ScratchFile() { std::remove(name.c_str()); }

    std::string name;
};

inline std::string text_of(const std::string& file) {
    return (std::ostringstream() << std::ifstream(file).rdbuf()).str();
}

template <int N>
double distance_to(const std::vector<Vec<N>>& polyline, Vec<N> point) {
    double nearest = kMaxMagnitude;
    for (size_t i = 1; i < polyline.size(); ++i) {
        const Vec<N> chord = polyline[i] - polyline[i - 1], offset = point - polyline[i - 1];
        const double along = std::clamp(glm::dot(offset, chord) / glm::dot(chord, chord), 0.0, 1.0);
        nearest = std::min(nearest, glm::distance(offset, chord * along));
    }
    return nearest;
}

// Whether every side of every triangle is met, bit for bit, by one that runs the other way.
inline bool is_watertight(const Mesh& mesh) {
    std::map<std::array<double, 6>, int> balance;
    for (const Triangle& triangle : mesh.triangles) {
        for (int i = 0; i < 3; ++i) {
            const Vec3 a = mesh.positions[triangle[i]], b = mesh.positions[triangle[(i + 1) % 3]];
            ++balance[{a.x, a.y, a.z, b.x, b.y, b.z}];
            --balance[{b.x, b.y, b.z, a.x, a.y, a.z}];
        }
    }
    return !balance.empty() &&
           std::all_of(balance.begin(), balance.end(), [](const auto& side) { return side.second == 0; });
}

inline double volume_of(const Mesh& mesh) {
    double volume = 0;
    for (const auto& [a, b, c] : mesh.triangles)
        volume += glm::dot(mesh.positions[a], glm::cross(mesh.positions[b], mesh.positions[c])) / 6;
    return volume;
}

}  // namespace rastrum::test
