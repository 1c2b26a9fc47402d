#pragma once

#include <string>

#include "rastrum/canvas.h"

namespace rastrum {

// How an outline font is written. Bitmap and stroke fonts are always shapes.
enum class SvgText {
    live,    // a <text> element, which can be edited, and needs the font where it is viewed
    shapes,  // paths, which look the same everywhere, under an unseen <text> that can be searched and copied
};

// A canvas that writes an SVG 1.1 document. Text is escaped, and can never become markup.
class SvgCanvas final : public Canvas {
public:
    SvgCanvas(int width, int height, const Color& background = kTransparent, SvgText text = SvgText::live);

    // Fills a shape that abuts others. A viewer antialiases each alone, which lets a hairline of the background through
    // where they meet, so an opaque one is grown by half a pixel and a translucent one is not antialiased.
    void fill_seamless(const Path& path, const Color& color);
    // Fills with a colour that runs between two points, and stays the same beyond them.
    void fill_gradient(const Path& path, Vec2 from, Vec2 to, const Color& from_color, const Color& to_color);

    // A whole document, of all that has been drawn so far.
    std::string document() const;
    void write(const std::string& file) const;

private:
    void save_clip() override;
    void restore_clip() override;
    void narrow_clip(const Path& path, const FillStyle& style) override;
    void draw_fill(const Path& path, const Transform& transform, const Color& color, const FillStyle& style) override;
    void draw_stroke(const Path& path, const Color& color, const StrokeStyle& style) override;
    void draw_line(Vec2 from, Vec2 to, const Color& from_color, const Color& to_color,
                   LineAlgorithm algorithm) override;
    void draw_text(std::string_view utf8, const Transform& placement, const Font& font, const Color& color,
                   const TextStyle& style) override;

    void add_stroke(const Path& path, const Transform& transform, const std::string& paint, const StrokeStyle& style);
    // Gives the paint that refers to it.
    std::string add_gradient(Vec2 from, Vec2 to, const Color& from_color, const Color& to_color);
    bool shows(const Box2& box) const;

    SvgText text_;
    std::string body_;
    int next_id_ = 0;
    int open_groups_ = 0;
    std::vector<int> saved_groups_;
};

}  // namespace rastrum
