#include "toolkit/scene_file/drawings.h"

#include "rastrum/clipping.h"
#include "rastrum/pixel_canvas.h"
#include "toolkit/scene_file/colors.h"
#include "toolkit/scene_file/keyframes.h"
#include "toolkit/scene_file/outlines.h"
#include "toolkit/scene_file/textures.h"

namespace rastrum::scene_file {
namespace {

struct Brush {
    Canvas& canvas;
    double time, opacity;

    Color faded(const Color& color) const { return color.with_alpha(color.a * opacity); }
};
using Drawing = std::function<void(const Brush&)>;

struct Paint {
    std::optional<Color> fill, stroke;
    FillStyle fill_style;
    StrokeStyle stroke_style;

    Color ink() const { return fill.value_or(stroke.value_or(kBlack)); }

    Fields fields(Source& source) {
        return {{"fill", fill, in(source, read_color)},
                {"rule", fill_style.rule, one_of<FillRule>("nonzero even_odd")},
                {"stroke", stroke, in(source, read_color)},
                {"width", stroke_style.width, not_negative},
                {"cap", stroke_style.cap, one_of<LineCap>("butt round square")},
                {"join", stroke_style.join, one_of<LineJoin>("miter round bevel")},
                {"miter_limit", stroke_style.miter_limit, between(1, 10000)},
                {"dashes", stroke_style.dashes, list_of(not_negative)},
                {"dash_offset", stroke_style.dash_offset, number},
                {"antialias",
                 [this](const Value& value) { fill_style.antialias = stroke_style.antialias = boolean(value); }}};
    }
};

// Where an item is and how strongly it shows, through time.
struct Motion {
    Track position{.times = {0}, .values = {0, 0}}, rotation{.times = {0}, .values = {0}};
    Track scale{.times = {0}, .values = {1, 1}}, opacity{.times = {0}, .values = {1}};

    Fields fields() {
        return {{"position", position, track_of(vec2)},
                {"rotation", rotation, track_of(angle)},
                {"scale", scale, track_of(factors2)},
                {"opacity", opacity, track_of(fraction)}};
    }

    double end() const { return Animation{"", {position, rotation, scale, opacity}}.duration(); }

    Transform at(double time) const {
        const std::vector<double> offset = position.at(time), factors = scale.at(time);
        return Transform::translation({offset[0], offset[1]}) * Transform::rotation(rotation.at(time)[0]) *
               Transform::scaling({factors[0], factors[1]});
    }
};

Drawing painted(const Path& path, const Paint& paint) {
    return [=](const Brush& brush) {
        if (paint.fill || !paint.stroke) brush.canvas.fill(path, brush.faded(paint.ink()), paint.fill_style);
        if (paint.stroke) brush.canvas.stroke(path, brush.faded(*paint.stroke), paint.stroke_style);
    };
}

Drawing read_text_item(const Value& value, Source& source, const Paint& paint) {
    Lettering lettering = read_lettering(value, source);
    lettering.style.antialias = paint.fill_style.antialias;
    if (paint.stroke) return painted(lettering.font.path(lettering.text, lettering.style), paint);
    return [=](const Brush& brush) {
        brush.canvas.text(lettering.text, Vec2(0), lettering.font, brush.faded(paint.ink()), lettering.style);
    };
}

Drawing read_points_item(const Value& value, const Paint& paint) {
    std::vector<Vec2> points;
    double size = 3;
    PointShape shape = PointShape::round;
    read_short(value, {required({"at", points, list_of(vec2)}),
                       {"size", size, between(0, 4096)},
                       {"shape", shape, one_of<PointShape>("round square")}});
    return [=](const Brush& brush) {
        for (const Vec2& place : points) brush.canvas.point(place, size, brush.faded(paint.ink()), shape);
    };
}

std::optional<Segment2> clipped_segment(const Value& value, const Segment2& segment) {
    Box2 box;
    size_t algorithm = 0;
    read(value, {required({"min", box.min, vec2}),
                 required({"max", box.max, vec2}),
                 {"algorithm", algorithm,
                  [](const Value& word) { return word_index(word, "liang_barsky cohen_sutherland"); }}});
    return algorithm == 0 ? clip_liang_barsky(segment, box) : clip_cohen_sutherland(segment, box);
}

Drawing read_line_item(const Value& value, Source& source, const Paint& paint) {
    std::optional<Segment2> segment = Segment2{};
    Color end_color = paint.ink();
    LineAlgorithm algorithm = LineAlgorithm::wu;
    read(value, {required({"from", segment->from, vec2}),
                 required({"to", segment->to, vec2}),
                 {"end_color", end_color, in(source, read_color)},
                 {"algorithm", algorithm, one_of<LineAlgorithm>("dda bresenham wu")},
                 {"window", [&](const Value& window) { segment = clipped_segment(window, *segment); }}});
    return [=](const Brush& brush) {
        if (segment)
            brush.canvas.line(segment->from, segment->to, brush.faded(paint.ink()), brush.faded(end_color), algorithm);
    };
}

Drawing read_pixel_circle(const Value& value, Source& source, const Paint& paint) {
    constexpr int kReach = 4096;
    const int radius = whole_in(value, 0, kReach);
    source.spend(512.0 * radius);
    Path path;
    midpoint_circle({0, 0}, radius, {glm::ivec2(-kReach), glm::ivec2(kReach + 1)},
                    [&](int x, int y) { path.rectangle(Vec2(x, y), Vec2(1)); });
    return painted(path, {paint.ink()});
}

class DrawingReader {
public:
    // Only a canvas of pixels can be flooded.
    DrawingReader(Source& source, bool has_pixels) : source_(source), has_pixels_(has_pixels) {}

    Drawing items(const Value& value) {
        const std::vector<Drawing> all = list_of([this](const Value& each) { return item(each); })(value);
        return [all](const Brush& brush) {
            for (const Drawing& drawing : all) drawing(brush);
        };
    }

    double end() const { return end_; }

private:
    Drawing item(const Value& value) {
        using V = const Value&;
        source_.spend_nodes(1);
        Paint paint;
        Motion motion;
        Path path;
        std::optional<Path> clip;
        Drawing content;
        const Fields kinds =
            outline_fields(path, source_) +
            Fields{{"text", content, [&](V v) { return read_text_item(v, source_, paint); }},
                   {"points", content, [&](V v) { return read_points_item(v, paint); }},
                   {"line", content, [&](V v) { return read_line_item(v, source_, paint); }},
                   {"pixel_circle", content, [&](V v) { return read_pixel_circle(v, source_, paint); }},
                   {"flood", content, [&](V v) { return flood(v, paint); }},
                   {"group", content, [&](V v) { return items(v); }}};
        read(value,
             paint.fields(source_) + motion.fields() + Fields{{"clip", clip, in(source_, read_outline)}} + kinds);
        check_alternatives(value, kinds, true);
        end_ = std::max(end_, motion.end());
        return placed(content ? std::move(content) : painted(path, paint), motion, clip);
    }

    static Drawing placed(Drawing content, const Motion& motion, const std::optional<Path>& clip) {
        return [shared = std::make_shared<const Drawing>(std::move(content)), motion, clip](const Brush& brush) {
            const Transform transform = motion.at(brush.time);
            if (transform.determinant() == 0) return;
            brush.canvas.save();
            brush.canvas.transform(transform);
            if (clip) brush.canvas.clip(*clip);
            (*shared)(
                {brush.canvas, brush.time, brush.opacity * std::clamp(motion.opacity.at(brush.time)[0], 0.0, 1.0)});
            brush.canvas.restore();
        };
    }

    Drawing flood(const Value& value, const Paint& paint) {
        if (!has_pixels_) value.fail({"a flood fill needs pixels, so it works in a canvas texture and not in a layer"});
        Vec2 start(0);
        FloodStyle style;
        read_short(value, {required({"from", start, vec2}),
                           {"connectivity", style.connectivity, one_of<Connectivity>("4 8")},
                           {"tolerance", style.tolerance, whole(0, 255)},
                           {"boundary", style.boundary, in(source_, read_color)}});
        return [=](const Brush& brush) {
            static_cast<PixelCanvas&>(brush.canvas).flood_fill(start, brush.faded(paint.ink()), style);
        };
    }

    Source& source_;
    bool has_pixels_;
    double end_ = 0;
};

}  // namespace

Layer read_layer(const Value& value, Source& source, Vec2 size) {
    Layer layer;
    Drawing drawing;
    Vec2 anchor(0.5);
    DrawingReader reader(source, false);
    read(value, {required({"draw", drawing, [&](const Value& items) { return reader.items(items); }}),
                 {"size", size, picture_size},
                 {"anchor", anchor, vec2},
                 {"behind", layer.behind, boolean}});
    layer.duration = reader.end();
    layer.draw = [=](Canvas& canvas, double time) {
        const Vec2 picture(canvas.width(), canvas.height());
        const double scale = std::min(picture.x / size.x, picture.y / size.y);
        canvas.save();
        canvas.translate(anchor * (picture - size * scale));
        canvas.scale(Vec2(scale));
        drawing({canvas, time, 1});
        canvas.restore();
    };
    return layer;
}

Image read_canvas(const Value& value, Source& source) {
    glm::ivec2 size(512);
    Color background = kTransparent;
    Blending blending = Blending::srgb;
    Drawing drawing;
    const double nodes_before = source.load().budget.nodes;
    read(value,
         {{"size", size, picture_size},
          {"background", background, in(source, read_color)},
          {"blending", blending, one_of<Blending>("srgb linear_light")},
          required({"draw", drawing, [&](const Value& items) { return DrawingReader(source, true).items(items); }})});
    const double pixels = double(size.x) * size.y;
    source.spend(8 * pixels, pixels * (nodes_before - source.load().budget.nodes));
    PixelCanvas canvas(size.x, size.y, background, blending);
    drawing({canvas, 0, 1});
    return canvas.image();
}

}  // namespace rastrum::scene_file
