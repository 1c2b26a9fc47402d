// Reaches the readers, each renderer and the output.
#include <rastrum/output.h>

#include <filesystem>

int main() {
    using namespace rastrum;
    Scene scene = parse_scene("nodes:\n  - sphere: 1\n", "ball.yaml");
    scene.settings.width = scene.settings.height = 32;
    scene.settings.transparent = true;
    for (const RendererKind renderer : {RendererKind::raster, RendererKind::ray}) {
        scene.settings.renderer = renderer;
        render_to_file(Shot(scene), "ball.png");
        const Image ball = read_image("ball.png");
        if (ball(16, 16).a != 255 || ball(0, 0).a != 0) return 1;
    }
    render_to_file(Shot(scene), "ball.svg");
    return std::filesystem::file_size("ball.svg") > 1000 ? 0 : 1;
}
