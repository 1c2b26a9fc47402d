// What can be drawn, on pixels (pixel_canvas.h) or into SVG (svg_canvas.h). The origin is the top left corner, y runs
// down, and a pixel is a unit square. Each drawing is composited over what is there. A call that throws draws nothing.
// One thread at a time may use a canvas.
#pragma once

#include <string_view>
#include <vector>

#include "rastrum/color.h"
#include "rastrum/font.h"
#include "rastrum/style.h"

namespace rastrum {

enum class PointShape { round, square };
enum class LineAlgorithm { dda, bresenham, wu };

class Canvas {
public:
    virtual ~Canvas() = default;

    int width() const { return width_; }
    int height() const { return height_; }

    // `restore` brings back the transform and the clip of the matching `save`.
    void save();
    void restore();

    // The transform takes the coordinates of later calls to pixels. Each of these acts before those made earlier.
    void translate(Vec2 offset) { transform(Transform::translation(offset)); }
    void scale(Vec2 factors) { transform(Transform::scaling(factors)); }
    void rotate(double angle) { transform(Transform::rotation(angle)); }
    void transform(const Transform& first) { set_transform(transform_ * first); }
    void set_transform(const Transform& transform);
    const Transform& current_transform() const { return transform_; }

    // Later drawing shows only inside this path and every clip before it.
    void clip(const Path& path, const FillStyle& style = {}) { narrow_clip(path, style); }

    void fill(const Path& path, const Color& color, const FillStyle& style = {});
    void stroke(const Path& path, const Color& color, const StrokeStyle& style = {});

    // A mark `size` pixels across, whatever the transform.
    void point(Vec2 position, double size, const Color& color, PointShape shape = PointShape::round);

    // A line one pixel wide, whatever the transform, whose colour runs from one end to the other.
    void line(Vec2 from, Vec2 to, const Color& from_color, const Color& to_color,
              LineAlgorithm algorithm = LineAlgorithm::wu);

    // `position` is on the first line's baseline.
    void text(std::string_view utf8, Vec2 position, const Font& font, const Color& color, const TextStyle& style = {});

protected:
    Canvas(int width, int height);
    Canvas(const Canvas&) = default;
    Canvas(Canvas&&) = default;
    Canvas& operator=(const Canvas&) = default;
    Canvas& operator=(Canvas&&) = default;

private:
    // These get checked arguments. A line's ends are in pixels, and `placement` takes ems to pixels.
    virtual void save_clip() = 0;
    virtual void restore_clip() = 0;
    virtual void narrow_clip(const Path& path, const FillStyle& style) = 0;
    virtual void draw_fill(const Path& path, const Transform& transform, const Color& color,
                           const FillStyle& style) = 0;
    virtual void draw_stroke(const Path& path, const Color& color, const StrokeStyle& style) = 0;
    virtual void draw_line(Vec2 from, Vec2 to, const Color& from_color, const Color& to_color,
                           LineAlgorithm algorithm) = 0;
    virtual void draw_text(std::string_view utf8, const Transform& placement, const Font& font, const Color& color,
                           const TextStyle& style) = 0;

    int width_, height_;
    Transform transform_;
    std::vector<Transform> saved_;
};

}  // namespace rastrum
