// What both kinds of canvas share: the transform, and the checking of arguments.
#include "rastrum/canvas.h"

#include "rastrum/image.h"
#include "toolkit/support/check.h"

namespace rastrum {
namespace {

void check_color(const Color& color) { detail::check_finite(Vec4(color.rgb(), color.a), "a colour's channel"); }

}  // namespace

Canvas::Canvas(int width, int height) : width_(width), height_(height) { checked_pixel_count(width, height); }

void Canvas::save() {
    saved_.push_back(transform_);
    save_clip();
}

void Canvas::restore() {
    if (saved_.empty()) detail::fail({"restore() has no save() to match"});
    transform_ = saved_.back();
    saved_.pop_back();
    restore_clip();
}

void Canvas::set_transform(const Transform& transform) {
    detail::check_all_finite(std::array{transform.x_axis, transform.y_axis, transform.origin},
                             "an entry of the transform");
    transform_ = transform;
}

void Canvas::fill(const Path& path, const Color& color, const FillStyle& style) {
    check_color(color);
    draw_fill(path, transform_, color, style);
}

void Canvas::stroke(const Path& path, const Color& color, const StrokeStyle& style) {
    check_color(color);
    detail::check_not_negative(style.width, "the stroke's width");
    detail::check_range(style.miter_limit, 1, 10000, "the miter limit");
    detail::check_finite(style.dash_offset, "the dash offset");
    for (const double dash : style.dashes) detail::check_not_negative(dash, "a dash's length");
    draw_stroke(path, color, style);
}

void Canvas::point(Vec2 position, double size, const Color& color, PointShape shape) {
    static const Path round = Path().circle(Vec2(0), 0.5), square = Path().rectangle(Vec2(-0.5), Vec2(1));
    check_color(color);
    detail::check_finite(position, "a point's coordinate");
    detail::check_not_negative(size, "a point's size");
    draw_fill(shape == PointShape::round ? round : square, {{size, 0}, {0, size}, transform_(position)}, color, {});
}

void Canvas::line(Vec2 from, Vec2 to, const Color& from_color, const Color& to_color, LineAlgorithm algorithm) {
    check_color(from_color);
    check_color(to_color);
    const std::array ends{transform_(from), transform_(to)};
    detail::check_all_finite(ends, "a line's coordinate");
    draw_line(ends[0], ends[1], from_color, to_color, algorithm);
}

void Canvas::text(std::string_view utf8, Vec2 position, const Font& font, const Color& color, const TextStyle& style) {
    check_color(color);
    detail::check_finite(position, "the text's position");
    detail::check_range(style.pen, 0, 1, "the text's pen");
    const double size = font.size(style);
    draw_text(utf8, transform_ * Transform{{size, 0}, {0, size}, position}, font, color, style);
}

}  // namespace rastrum
