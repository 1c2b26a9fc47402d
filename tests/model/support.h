#pragma once

#include <cstring>
#include <filesystem>

#include "rastrum/frame.h"
#include "rastrum/load.h"
#include "toolkit/support.h"

#define EXPECT_CLOSE(a, b) EXPECT_LT(glm::distance(::rastrum::Vec3(a), ::rastrum::Vec3(b)), 1e-4)

namespace rastrum::test {

inline std::string sample_file(const std::string& name) { return RASTRUM_TEST_MODELS "/" + name; }

inline std::string bytes_in(const std::string& file) {
    std::ostringstream bytes;
    bytes << std::ifstream(file, std::ios::binary).rdbuf();
    return bytes.str();
}

template <class... Values>
std::string bytes_of(const Values&... values) {
    std::string bytes;
    (bytes.append(reinterpret_cast<const char*>(&values), sizeof values), ...);
    return bytes;
}

inline std::string replaced(std::string text, std::string_view old, std::string_view with) {
    for (size_t at = 0; (at = text.find(old, at)) != text.npos; at += with.size()) text.replace(at, old.size(), with);
    return text;
}

inline std::string png_of(Rgba8 color) {
    const std::vector<uint8_t> bytes = encode_png(Image(2, 2, color));
    return {bytes.begin(), bytes.end()};
}

inline Rgba8 first_texel(const TexturePtr& texture) { return std::get<Image>(texture->texels)(0, 0); }

struct Loaded {
    Scene scene;
    std::string warnings;

    explicit Loaded(const std::string& file) {
        scene = load_model(file, [&](const std::string& message) { warnings += message + '\n'; });
    }

    std::vector<Part> parts() const {
        std::vector<Part> all;
        for (const Node& node : scene.nodes) all.insert(all.end(), node.parts.begin(), node.parts.end());
        return all;
    }
    const PackedMesh& mesh(size_t part = 0) const { return std::get<PackedMesh>(*parts().at(part).geometry); }
    const Material& material(size_t part = 0) const { return scene.materials.at(parts().at(part).material); }
    bool warned(const char* words) const { return warnings.find(words) != warnings.npos; }

    size_t count(Topology topology = Topology::triangles) const {
        size_t total = 0;
        for (const Part& part : parts())
            if (const auto& each = std::get<PackedMesh>(*part.geometry); each.topology == topology)
                total += each.element_count();
        return total;
    }

    // In the world, at a time.
    Box3 bounds(double time = 0) const {
        const Frame frame = Shot(scene).frame(time);
        Box3 box;
        for (const Instance& instance : frame.instances)
            for (const Float3& point : instance.mesh->positions)
                box.add(Vec3(instance.transform * Vec4(point, 1)) / frame.scale + frame.origin);
        return box;
    }
};

// Of each triangle: its normal, as long as its area.
inline std::vector<Vec3> areas(const PackedMesh& mesh) {
    std::vector<Vec3> result;
    for (size_t i = 0; i < mesh.indices.size(); i += 3) {
        const auto corner = [&](size_t k) { return Vec3(mesh.positions[mesh.indices[i + k]]); };
        result.push_back(glm::cross(corner(1) - corner(0), corner(2) - corner(0)) / 2.0);
    }
    return result;
}

// The triangles must all face +z, and cover this much.
inline void expect_tiling(const PackedMesh& mesh, double area) {
    double sum = 0, least = 0;
    for (const Vec3 each : areas(mesh)) {
        sum += each.z;
        least = std::min(least, each.z);
    }
    EXPECT_EQ(least, 0);
    EXPECT_NEAR(sum, area, 1e-4);
}

// A test with a folder of its own.
class Files : public ::testing::Test {
protected:
    ~Files() override { std::filesystem::remove_all(folder); }

    std::string write(const std::string& name, std::string_view bytes) const {
        std::filesystem::create_directories((folder / name).parent_path());
        std::filesystem::remove(folder / name);  // writing over a file makes ext4 wait for the disk
        std::ofstream(folder / name, std::ios::binary) << bytes;
        return folder / name;
    }
    Loaded load(const std::string& name, std::string_view bytes) const { return Loaded(write(name, bytes)); }

    const std::filesystem::path folder = ::testing::TempDir() + "rastrum-models-" + std::to_string(getpid());
};

}  // namespace rastrum::test
