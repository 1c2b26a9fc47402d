#pragma once

#include "rastrum/output.h"
#include "support/scratch_folder.h"
#include "toolkit/support.h"

namespace rastrum {

inline void PrintTo(Rgba8 pixel, std::ostream* out) {
    *out << int(pixel.r) << ' ' << int(pixel.g) << ' ' << int(pixel.b) << ' ' << int(pixel.a);
}

}  // namespace rastrum

namespace rastrum::test {

// A scene to hold settings, and a result that the test fills in itself.
struct Darkroom {
    Darkroom(int width, int height, Float4 light = Float4(0)) {
        scene.settings.width = width;
        scene.settings.height = height;
        scene.settings.output.tone_map = ToneMap::none;
        scene.backdrop = Backdrop{kBlack, kBlack};
        scene.add(Node{.name = "ball", .parts = {{share(box_shape(Vec3(1))), scene.add(Material{})}}});
        result.color = FloatImage(width, height, light);
    }

    OutputSettings& output() { return scene.settings.output; }
    Image picture(double time = 0) const { return develop(Shot(scene), result, time); }
    std::vector<uint8_t> file(FileFormat format, Content content = Content::color) const {
        return encode(Shot(scene), result, 0, content, format, files);
    }

    Scene scene;
    RenderResult result;
    FileSettings files;
};

}  // namespace rastrum::test
