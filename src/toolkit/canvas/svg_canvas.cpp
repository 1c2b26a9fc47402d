// Writes SVG 1.1. Shapes are given in pixels wherever possible, since viewers hold coordinates in single precision and
// would lose a small drawing that is far from its own origin.
#include "rastrum/svg_canvas.h"

#include <utf8.h>

#include "toolkit/path/outline.h"
#include "toolkit/support/check.h"
#include "toolkit/support/file.h"
#include "toolkit/text/typeface.h"

namespace rastrum {
namespace {

constexpr int kSvgDecimals = 3, kFineDecimals = 6;

// Characters that XML does not allow at all become the replacement character.
std::string escaped(std::string_view text) {
    std::string result;
    for (const char32_t code : utf8::utf8to32(utf8::replace_invalid(text))) {
        if (code == '&')
            result += "&amp;";
        else if (code == '<')
            result += "&lt;";
        else if (code == '>')
            result += "&gt;";
        else if (code == '"')
            result += "&quot;";
        else if (code == '\t')
            result += ' ';
        else if (code < ' ' || code == 0xFFFE || code == 0xFFFF)
            result += "\xEF\xBF\xBD";
        else
            utf8::append(code, result);
    }
    return result;
}

std::string attribute(const std::string& name, std::string_view value) {
    return ' ' + name + "=\"" + escaped(value) + '"';
}
std::string attribute(const std::string& name, double value) {
    return attribute(name, detail::to_text(value, kFineDecimals));
}

std::string number_list(std::span<const double> values, double scale = 1) {
    std::string list;
    for (const double value : values) list += (list.empty() ? "" : " ") + detail::to_text(value * scale, kFineDecimals);
    return list;
}

std::string color_attributes(const std::string& name, const std::string& opacity, const Color& color) {
    const Rgba8 bytes = color.to_rgba8();
    std::string hex = "#";
    for (const uint8_t byte : {bytes.r, bytes.g, bytes.b})
        for (const int digit : {byte >> 4, byte & 15}) hex += "0123456789abcdef"[digit];
    return attribute(name, hex) + (bytes.a == 255 ? "" : attribute(opacity, bytes.a / 255.0));
}

std::string fill_paint(const Color& color) { return color_attributes("fill", "fill-opacity", color); }
std::string stroke_paint(const Color& color) { return color_attributes("stroke", "stroke-opacity", color); }
std::string edge_rendering(bool antialias) { return antialias ? "" : attribute("shape-rendering", "crispEdges"); }

std::string transform_attribute(const Transform& t) {
    const std::array entries{t.x_axis.x, t.x_axis.y, t.y_axis.x, t.y_axis.y, t.origin.x, t.origin.y};
    return t == Transform() ? "" : attribute("transform", "matrix(" + number_list(entries) + ")");
}

std::string shape_attributes(const Path& path, const FillStyle& style, const std::string& rule) {
    return attribute("d", path.to_svg(kSvgDecimals)) +
           (style.rule == FillRule::even_odd ? attribute(rule, "evenodd") : "") + edge_rendering(style.antialias);
}

std::string pen_attributes(const StrokeStyle& style, double scale) {
    std::string text = attribute("stroke-width", style.width * scale) + edge_rendering(style.antialias);
    if (style.cap != LineCap::butt)
        text += attribute("stroke-linecap", style.cap == LineCap::round ? "round" : "square");
    if (style.join != LineJoin::miter)
        text += attribute("stroke-linejoin", style.join == LineJoin::round ? "round" : "bevel");
    else
        text += attribute("stroke-miterlimit", style.miter_limit);
    if (!style.dashes.empty())
        text += attribute("stroke-dasharray", number_list(style.dashes, scale)) +
                attribute("stroke-dashoffset", style.dash_offset * scale);
    return text;
}

// A family's name is a CSS string inside the attribute, and must not end it.
std::string font_attributes(const detail::TypefaceInfo& info, double size, TextAlign align) {
    std::string family = info.family;
    std::erase_if(family, [](char c) { return c == '\'' || c == '\\'; });
    std::string text = attribute("font-family", "'" + family + "', sans-serif") + attribute("font-size", size);
    if (info.bold) text += attribute("font-weight", "bold");
    if (info.italic) text += attribute("font-style", "italic");
    if (align != TextAlign::left) text += attribute("text-anchor", align == TextAlign::center ? "middle" : "end");
    return text;
}

std::string text_lines(std::string_view text, double line_height) {
    std::string spans;
    for (int number = 0; !text.empty(); ++number) {
        std::string line(text.substr(0, text.find('\n')));
        text.remove_prefix(std::min(line.size() + 1, text.size()));
        std::erase(line, '\r');
        spans += "<tspan x=\"0\"" + attribute("y", number * line_height) + '>' + escaped(line) + "</tspan>";
    }
    return spans;
}

std::string group_ends(int count) {
    std::string text;
    for (int i = 0; i < count; ++i) text += "</g>\n";
    return text;
}

}  // namespace

SvgCanvas::SvgCanvas(int width, int height, const Color& background, SvgText text)
    : Canvas(width, height), text_(text) {
    fill(Path().rectangle({0, 0}, {width, height}), background);
}

void SvgCanvas::fill_seamless(const Path& path, const Color& color) {
    if (color.to_rgba8().a < 255) return fill(path, color, {.antialias = false});
    if (!shows(current_transform()(path.bounds()))) return;
    body_ += "<path" + shape_attributes(Path().append(path, current_transform()), {}, "fill-rule") + fill_paint(color) +
             stroke_paint(color) + " stroke-linejoin=\"round\"/>\n";
}

void SvgCanvas::fill_gradient(const Path& path, Vec2 from, Vec2 to, const Color& from_color, const Color& to_color) {
    if (from_color == to_color) return fill(path, from_color);
    detail::check_all_finite(std::array{from, to}, "an end of the gradient");
    const std::string paint = add_gradient(from, to, from_color, to_color);
    body_ += "<path" + shape_attributes(path, {}, "fill-rule") + transform_attribute(current_transform()) +
             attribute("fill", paint) + "/>\n";
}

std::string SvgCanvas::add_gradient(Vec2 from, Vec2 to, const Color& from_color, const Color& to_color) {
    const std::string id = "ramp" + std::to_string(next_id_++);
    body_ += "<linearGradient" + attribute("id", id) + " gradientUnits=\"userSpaceOnUse\"" + attribute("x1", from.x) +
             attribute("y1", from.y) + attribute("x2", to.x) + attribute("y2", to.y) + "><stop offset=\"0\"" +
             color_attributes("stop-color", "stop-opacity", from_color) + "/><stop offset=\"1\"" +
             color_attributes("stop-color", "stop-opacity", to_color) + "/></linearGradient>\n";
    return "url(#" + id + ")";
}

std::string SvgCanvas::document() const {
    return "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<svg xmlns=\"http://www.w3.org/2000/svg\"" +
           attribute("width", width()) + attribute("height", height()) +
           attribute("viewBox", number_list(std::array<double, 4>{0, 0, double(width()), double(height())})) + ">\n" +
           body_ + group_ends(open_groups_) + "</svg>\n";
}

void SvgCanvas::write(const std::string& file) const {
    const std::string text = document();
    detail::write_file(file, std::as_bytes(std::span(text)));
}

bool SvgCanvas::shows(const Box2& box) const { return box.overlaps({{0, 0}, {width(), height()}}); }

void SvgCanvas::save_clip() { saved_groups_.push_back(open_groups_); }

void SvgCanvas::restore_clip() {
    body_ += group_ends(open_groups_ - saved_groups_.back());
    open_groups_ = saved_groups_.back();
    saved_groups_.pop_back();
}

void SvgCanvas::narrow_clip(const Path& path, const FillStyle& style) {
    const std::string id = "clip" + std::to_string(next_id_++);
    body_ += "<clipPath" + attribute("id", id) + "><path" +
             shape_attributes(Path().append(path, current_transform()), style, "clip-rule") + "/></clipPath>\n<g" +
             attribute("clip-path", "url(#" + id + ")") + ">\n";
    ++open_groups_;
}

void SvgCanvas::draw_fill(const Path& path, const Transform& transform, const Color& color, const FillStyle& style) {
    if (color.a <= 0 || !shows(transform(path.bounds()))) return;
    body_ +=
        "<path" + shape_attributes(Path().append(path, transform), style, "fill-rule") + fill_paint(color) + "/>\n";
}

void SvgCanvas::draw_stroke(const Path& path, const Color& color, const StrokeStyle& style) {
    add_stroke(path, current_transform(), stroke_paint(color), style);
}

// Only a transform that stretches the pen out of round has to appear in the file.
void SvgCanvas::add_stroke(const Path& path, const Transform& transform, const std::string& paint,
                           const StrokeStyle& style) {
    if (transform.determinant() == 0 || !shows(transform(path.bounds().grown(detail::stroke_reach(style))))) return;
    const double scale = transform.greatest_scale();
    const bool round = std::abs(transform.determinant()) > scale * scale * (1 - 1e-9);
    const Transform stretch = round ? Transform() : Transform{transform.x_axis / scale, transform.y_axis / scale};
    body_ += "<path" + attribute("d", Path().append(path, stretch.inverse() * transform).to_svg(kSvgDecimals)) +
             transform_attribute(stretch) + " fill=\"none\"" + paint + pen_attributes(style, scale) + "/>\n";
}

void SvgCanvas::draw_line(Vec2 from, Vec2 to, const Color& from_color, const Color& to_color, LineAlgorithm algorithm) {
    const Path path = Path().move_to(from).line_to(to);
    if (!shows(path.bounds().grown(1))) return;
    const std::string paint = from_color == to_color
                                  ? stroke_paint(from_color)
                                  : attribute("stroke", add_gradient(from, to, from_color, to_color));
    add_stroke(path, {}, paint, {.antialias = algorithm == LineAlgorithm::wu});
}

void SvgCanvas::draw_text(std::string_view utf8, const Transform& placement, const Font& font, const Color& color,
                          const TextStyle& style) {
    const Path shapes = font.path(utf8, {1, style.align});
    if (placement.determinant() == 0 || !shows(placement(shapes.bounds().grown(style.pen)))) return;
    const bool live = text_ == SvgText::live && font.kind() == Font::Kind::outline;
    if (font.kind() == Font::Kind::stroke)
        add_stroke(shapes, placement, stroke_paint(color), detail::pen_style(style.pen, style.antialias));
    else if (!live)
        draw_fill(shapes, placement, color, {FillRule::nonzero, style.antialias});

    const double size = placement.greatest_scale();
    const detail::TypefaceInfo& info = font.typeface()->info();
    body_ += "<text xml:space=\"preserve\"" +
             transform_attribute({placement.x_axis / size, placement.y_axis / size, placement.origin}) +
             font_attributes(info, size, style.align) + fill_paint(live ? color : kTransparent) + '>' +
             text_lines(utf8, info.line_height * size) + "</text>\n";
}

}  // namespace rastrum
