#include <rastrum/fractals.h>
#include <rastrum/lsystem.h>
#include <rastrum/pixel_canvas.h>

using namespace rastrum;

int main() {
    const std::array cycle{Color::parse("#17365d"), Color::parse("#76b7e0"), kWhite, Color::parse("#f3a712")};
    const Image spiral = shade_escape_times(mandelbrot({240, 240, {-0.7453, 0.1127}, 0.0065, 1000}), cycle, 10);

    const std::array maps{IfsMap::planar(0, 0, 0, 0.16, 0, 0, 1), IfsMap::planar(0.85, 0.04, -0.04, 0.85, 0, 1.6, 85),
                          IfsMap::planar(0.2, -0.26, 0.23, 0.22, 0, 1.6, 7),
                          IfsMap::planar(-0.15, 0.28, 0.26, 0.24, 0, 0.44, 7)};
    const Image fern = shade_density(ifs_density(maps, {.width = 240, .height = 240}), Color::parse("#063"));

    Image sheet(720, 240);
    for (int y = 0; y < 240; ++y)
        for (int x = 0; x < 480; ++x) sheet(x, y) = x < 240 ? spiral(x, y) : fern(x - 240, y);

    // X has two rules, so each seed grows another plant.
    const LSystem plant{"X", {{'X', "F-[[X]+X]+F[+FX]-X", 3}, {'X', "F[+X][-X]FX", 1}, {'F', "FF"}}};
    const Path twigs = turtle_2d(plant.expand(6, 4), {.angle = radians(22.5)});
    PixelCanvas canvas(sheet);
    const Transform fit = Transform::fitting(twigs.bounds(), {{490, 10}, {710, 230}});
    canvas.stroke(Path().append(twigs, fit), Color::parse("#5b7c2e"), {.width = 0.6});
    write_image("procedural.png", canvas.image());
}
