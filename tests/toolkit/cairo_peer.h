// Cairo's image surface behind the canvas's calls, so that one scene can be drawn by both.
#pragma once

#include <cairo-ft.h>
#include <cairo.h>

#include "rastrum/pixel_canvas.h"

namespace rastrum::test {

class CairoCanvas {
public:
    CairoCanvas(int width, int height, const Color& background)
        : surface_(cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height)), cairo_(cairo_create(surface_)) {
        set_color(background);
        cairo_paint(cairo_);
    }
    CairoCanvas(const CairoCanvas&) = delete;
    CairoCanvas& operator=(const CairoCanvas&) = delete;
    ~CairoCanvas() {
        cairo_destroy(cairo_);
        cairo_surface_destroy(surface_);
    }

    cairo_t* context() const { return cairo_; }

    void set_transform(const Transform& t) {
        const cairo_matrix_t matrix{t.x_axis.x, t.x_axis.y, t.y_axis.x, t.y_axis.y, t.origin.x, t.origin.y};
        cairo_set_matrix(cairo_, &matrix);
    }

    void clip(const Path& path) {
        trace(path);
        cairo_clip(cairo_);
    }

    void fill(const Path& path, const Color& color, const FillStyle& style = {}) {
        trace(path);
        set_color(color);
        cairo_set_fill_rule(cairo_,
                            style.rule == FillRule::nonzero ? CAIRO_FILL_RULE_WINDING : CAIRO_FILL_RULE_EVEN_ODD);
        cairo_fill(cairo_);
    }

    void stroke(const Path& path, const Color& color, const StrokeStyle& style) {
        trace(path);
        set_color(color);
        cairo_set_line_width(cairo_, style.width);
        cairo_set_line_cap(cairo_, cairo_line_cap_t(style.cap));
        cairo_set_line_join(cairo_, cairo_line_join_t(style.join));
        cairo_set_miter_limit(cairo_, style.miter_limit);
        cairo_set_dash(cairo_, style.dashes.data(), int(style.dashes.size()), style.dash_offset);
        cairo_stroke(cairo_);
    }

    // Grey and unhinted, as Rastrum's text is. There is one font, the file RASTRUM_TEST_FONT.
    void use_font(double size) {
        FcPattern* pattern = FcPatternBuild(nullptr, FC_FILE, FcTypeString, RASTRUM_TEST_FONT, nullptr);
        cairo_font_face_t* face = cairo_ft_font_face_create_for_pattern(pattern);
        cairo_font_options_t* options = cairo_font_options_create();
        cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
        cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
        cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
        cairo_set_font_face(cairo_, face);
        cairo_set_font_options(cairo_, options);
        cairo_set_font_size(cairo_, size);
        cairo_font_options_destroy(options);
        cairo_font_face_destroy(face);
        FcPatternDestroy(pattern);
    }

    void text(const std::string& utf8, Vec2 position, const Color& color) {
        set_color(color);
        cairo_move_to(cairo_, position.x, position.y);
        cairo_show_text(cairo_, utf8.c_str());
        cairo_new_path(cairo_);
    }

    // For an opaque picture, whose premultiplied values are also its straight ones.
    Image image() const {
        cairo_surface_flush(surface_);
        Image result(cairo_image_surface_get_width(surface_), cairo_image_surface_get_height(surface_));
        const uint8_t* bgra = cairo_image_surface_get_data(surface_);
        for (Rgba8& pixel : result.values()) {
            pixel = {bgra[2], bgra[1], bgra[0], bgra[3]};
            bgra += 4;
        }
        return result;
    }

private:
    void set_color(const Color& color) { cairo_set_source_rgba(cairo_, color.r, color.g, color.b, color.a); }

    void trace(const Path& path) {
        const Vec2* p = path.points().data();
        for (const Path::Verb verb : path.verbs()) {
            switch (verb) {
                case Path::Verb::move: cairo_move_to(cairo_, p->x, p->y); break;
                case Path::Verb::line: cairo_line_to(cairo_, p->x, p->y); break;
                case Path::Verb::cubic: cairo_curve_to(cairo_, p[0].x, p[0].y, p[1].x, p[1].y, p[2].x, p[2].y); break;
                case Path::Verb::close: cairo_close_path(cairo_); continue;
            }
            p += verb == Path::Verb::cubic ? 3 : 1;
        }
    }

    cairo_surface_t* surface_;
    cairo_t* cairo_;
};

// The mean and the greatest difference of a colour channel, of 255.
struct Difference {
    double mean = 0;
    int greatest = 0;
};

inline Difference difference(const Image& first, const Image& second) {
    Difference result;
    for (size_t i = 0; i < first.values().size(); ++i) {
        const Rgba8 a = first.values()[i], b = second.values()[i];
        for (const int gap : {a.r - b.r, a.g - b.g, a.b - b.b}) {
            result.mean += std::abs(gap) / (3.0 * double(first.values().size()));
            result.greatest = std::max(result.greatest, std::abs(gap));
        }
    }
    return result;
}

}  // namespace rastrum::test
