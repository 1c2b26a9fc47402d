#include <rastrum/pixel_canvas.h>
#include <rastrum/svg_canvas.h>

using namespace rastrum;

void draw(Canvas& canvas) {
    const Color ink = Color::parse("#17365d"), red = Color::parse("#e4572e"), gold = Color::parse("#f3a712");
    const Path heart = Path::from_svg("M30 90a45 45 0 0 1 90 0a45 45 0 0 1 90 0q0 60-90 120q-90-60-90-120z");

    canvas.save();
    canvas.clip(heart);
    for (int x = -150; x < 220; x += 5) canvas.line({x, 220}, {x + 180, 40}, red, gold);
    canvas.restore();
    canvas.stroke(heart, ink, {.width = 5, .cap = LineCap::round, .dashes = {18, 10, 0, 10}});

    for (int i = 0; i < 3; ++i) {
        const Path zigzag = Path::from_svg("M270 75l45-40 45 40 45-40 45 40");
        canvas.save();
        canvas.translate({0, 65 * i});
        canvas.stroke(zigzag, ink.with_alpha(0.7), {.width = 20, .cap = LineCap(i), .join = LineJoin(i)});
        for (const Vec2 point : zigzag.points()) canvas.point(point, 6, gold);
        canvas.restore();
    }

    canvas.translate({600, 120});
    for (int i = 0; i < 12; ++i) {
        canvas.fill(Path().ellipse({52, 0}, {50, 20}), mix(red, gold, i / 11.0).with_alpha(0.6));
        canvas.rotate(radians(30));
    }
}

int main() {
    PixelCanvas pixels(720, 240, kWhite);
    draw(pixels);
    write_image("canvas.png", pixels.image());

    SvgCanvas svg(720, 240, kWhite);
    draw(svg);
    svg.write("canvas.svg");
}
