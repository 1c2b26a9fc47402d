#include <rastrum/render.h>

#include <algorithm>
#include <fstream>

int main() {
    using namespace rastrum;
    Scene scene = parse_scene("nodes: [{disc: 2}]", "floor.yaml");
    const int coral = scene.add(Material{.color = linear_color(Color::parse("#ff7a5c")), .roughness = 0.3f});
    const int ring =
        scene.add(Node{.placement = {.translation = {0, 1.2, 0}}, .parts = {{share(torus_shape(1, 0.2)), coral}}});
    scene.animations.push_back(
        {"tumble", {{Property::euler_angles, ring, Tween::linear, {0, 2}, {0, 0, 0, kPi, 0, 0}}}});
    scene.settings.width = scene.settings.height = 128;
    scene.settings.object_ids = true;

    const Shot shot(scene);
    std::ofstream("ring.svg") << render_svg(shot, 0.5);
    const RenderResult result = make_ray_renderer()->render(shot, 0.5);
    return std::ranges::count(result.object_ids->values(), 2) > 0 ? 0 : 1;
}
