// Prints a hash of each scene's colours and depths. Given a folder, it saves the pictures there too.
#include <GL/osmesa.h>

#include <cinttypes>
#include <cstdio>
#include <fstream>
#include <set>
#include <string>
#include <vector>

#include "same_bytes/scenes.h"

namespace {

using rastrum::test::kPictureHeight, rastrum::test::kPictureWidth;
constexpr size_t kPixels = size_t{kPictureWidth} * kPictureHeight;

// FNV-1a, a word at a time.
uint64_t hash_of(const std::vector<uint32_t>& words) {
    uint64_t hash = 0xcbf29ce484222325;
    for (const uint32_t word : words) hash = (hash ^ word) * 0x100000001b3;
    return hash;
}

void save(const std::string& path, const std::vector<uint32_t>& colors) {
    std::ofstream file(path, std::ios::binary);
    file << "P6\n" << kPictureWidth << ' ' << kPictureHeight << "\n255\n";
    for (size_t i = 0; i < kPixels; ++i) file.write(reinterpret_cast<const char*>(&colors[i]), 3);
}

}  // namespace

int main(int argc, char** argv) {
    for (const rastrum::test::NamedScene& scene : rastrum::test::same_bytes_scenes()) {
        std::vector<uint32_t> pixels(2 * kPixels);
        OSMesaContext context = OSMesaCreateContextExt(OSMESA_RGBA, 24, 8, 16, nullptr);
        if (!OSMesaMakeCurrent(context, pixels.data(), GL_UNSIGNED_BYTE, kPictureWidth, kPictureHeight)) return 1;
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        scene.draw();
        glFinish();
        glReadPixels(0, 0, kPictureWidth, kPictureHeight, GL_DEPTH_COMPONENT, GL_FLOAT, &pixels[kPixels]);
        const GLenum error = glGetError();
        OSMesaDestroyContext(context);
        if (argc > 1) save(std::string(argv[1]) + "/" + scene.name + ".ppm", pixels);
        // A picture with hardly anything in it would match anywhere.
        if (error != GL_NO_ERROR || std::set(pixels.begin(), pixels.begin() + kPixels).size() < 500) {
            std::fprintf(stderr, "%s was not drawn (error 0x%x)\n", scene.name, error);
            return 1;
        }
        std::printf("%016" PRIx64 " %s\n", hash_of(pixels), scene.name);
    }
    return 0;
}
