#include "rastrum/output.h"
#include "toolkit/vector/tiles.h"
#include "toolkit/vector/tone.h"
#include "vector/support.h"

namespace rastrum::test {
namespace {

TEST(Agreement, ColorsOverWhiteAreThoseOfDevelopedPictures) {
    Dice dice(4);
    for (const ToneMap map : {ToneMap::none, ToneMap::neutral, ToneMap::aces, ToneMap::reinhard, ToneMap::soft}) {
        Scene scene = empty_scene();
        add_shape(scene, square(1, 0), unlit({0, 0, 0, 128}));
        scene.settings.width = scene.settings.height = 16;
        scene.settings.output.tone_map = map;
        scene.settings.output.exposure = dice.between(-1, 1);
        if (map == ToneMap::aces) scene.settings.output.gamma = 1.8;

        RenderResult result;
        result.color = FloatImage(16, 16);
        for (Float4& light : result.color.values())
            light = Vec4(dice.point<3>(0, 1) * dice.between(0, 3), 1) * std::min(1.0, dice.between(0.05, 2));
        const Image developed = develop(Shot(scene), result);
        for (size_t i = 0; i < developed.values().size(); ++i) {
            const Vec4 paint = drawing::Tone(scene.settings.output)(result.color.values()[i]);
            const Vec4 over_white(glm::mix(Vec3(255), Vec3(paint), paint.a / 255), 255);
            EXPECT_LE(difference(drawing::stored_bytes(over_white), developed.values()[i]), 1) << int(map) << ' ' << i;
        }
    }
}

// A convex shape casts no shadow on itself and reflects none of itself.
TEST(Agreement, ALitShapeLooksAsItDoesRayTraced) {
    for (const Projection projection : {Projection::perspective, Projection::orthographic, Projection::oblique}) {
        Scene scene = empty_scene(projection);
        Material material;
        material.color = {0.7F, 0.3F, 0.1F, 1};
        material.shading = projection == Projection::orthographic ? Shading::phong : Shading::pbr;
        add_shape(scene, SphereShape{1}, material).placement.scale = {-1.7, 1.2, 1};
        scene.settings.output.tone_map = ToneMap::neutral;
        scene.settings.samples = 1;
        scene.fog = Fog{FogKind::linear, {0.2F, 0.3F, 0.5F}, 4, 9, 0};

        const Shot shot(scene);
        const Image drawn = viewed(render_svg(shot)), traced = develop(shot, make_ray_renderer()->render(shot));
        std::vector<int> errors;
        for (int y = 60; y < 140; ++y)
            for (int x = 40; x < 160; ++x) errors.push_back(difference(drawn(x, y), traced(x, y)));
        std::sort(errors.begin(), errors.end());
        EXPECT_LE(errors[errors.size() * 9 / 10], 4) << int(projection);
        EXPECT_LE(difference(drawn(2, 2), traced(2, 2)), 1);
    }
}

}  // namespace
}  // namespace rastrum::test
