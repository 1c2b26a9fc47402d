// Font files, through FreeType. Outlines are taken unscaled and unhinted, so text is the same shape at every size. A
// bitmap becomes a rectangle for each run of dots.
#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_BITMAP_H
#include FT_OUTLINE_H

#include "toolkit/support/check.h"
#include "toolkit/support/file.h"
#include "toolkit/text/typeface.h"

namespace rastrum {
namespace {

// A face with a library of its own, since FreeType's are not safe to share between threads.
struct OpenFace {
    explicit OpenFace(const std::string& file) : name(file), bytes(detail::read_file(file)) {
        FT_Library opened = nullptr;
        check(FT_Init_FreeType(&opened), "cannot be loaded");
        library.reset(opened);
        check(FT_New_Memory_Face(opened, bytes.data(), FT_Long(bytes.size()), 0, &face),
              "is not a font, or is damaged");
        if (!scalable()) check(FT_Select_Size(face, 0), "has neither outlines nor bitmaps");
        if (!face->charmap && face->num_charmaps > 0) FT_Set_Charmap(face, face->charmaps[0]);
        if (!(units_per_em() > 0)) detail::fail({name, " gives no size for its glyphs"});
    }

    void check(FT_Error error, const char* problem) const {
        if (error != 0) detail::fail({name, " ", problem, " (FreeType error ", error, ")"});
    }

    bool scalable() const { return FT_IS_SCALABLE(face); }

    // Bitmaps are measured in 64ths of a pixel.
    double units_per_em() const { return scalable() ? face->units_per_EM : face->size->metrics.y_ppem * 64; }

    std::string name;
    std::vector<uint8_t> bytes;
    std::unique_ptr<FT_LibraryRec_, decltype(&FT_Done_FreeType)> library{nullptr, FT_Done_FreeType};
    FT_Face face = nullptr;  // freed with the library
};

detail::TypefaceInfo describe(const OpenFace& file) {
    const FT_FaceRec& face = *file.face;
    const FT_Size_Metrics& strike = face.size->metrics;
    const Vec3 lines = (file.scalable() ? Vec3(face.ascender, -face.descender, face.height)
                                        : Vec3(strike.ascender, -strike.descender, strike.height)) /
                       file.units_per_em();
    return {.kind = file.scalable() ? Font::Kind::outline : Font::Kind::bitmap,
            .family = face.family_name ? face.family_name : "",
            .ascent = lines[0],
            .descent = lines[1],
            .line_height = lines[2],
            .usual_size = file.scalable() ? 16.0 : strike.y_ppem,
            .bold = (face.style_flags & FT_STYLE_FLAG_BOLD) != 0,
            .italic = (face.style_flags & FT_STYLE_FLAG_ITALIC) != 0};
}

template <auto kStep, class... Points>
int trace(Points... points, void* path) {
    (static_cast<Path*>(path)->*kStep)(Vec2(points->x, -points->y)...);
    return 0;
}

int trace_move(const FT_Vector* point, void* path) {
    static_cast<Path*>(path)->close().move_to(Vec2(point->x, -point->y));
    return 0;
}

class FreeTypeFace final : public detail::Typeface {
public:
    explicit FreeTypeFace(OpenFace file) : Typeface(describe(file)), file_(std::move(file)) {}

private:
    unsigned index_of(char32_t code) override { return FT_Get_Char_Index(file_.face, code); }

    detail::Glyph load(unsigned index) override {
        file_.check(FT_Load_Glyph(file_.face, index, file_.scalable() ? FT_LOAD_NO_SCALE : FT_LOAD_DEFAULT),
                    "has a damaged glyph");
        FT_GlyphSlotRec& slot = *file_.face->glyph;
        const double scale = 1 / file_.units_per_em();
        return {Path().append(file_.scalable() ? outline_of(slot) : dots_of(slot), Transform::scaling(Vec2(scale))),
                double(slot.advance.x) * scale};
    }

    double load_kerning(unsigned left, unsigned right) override {
        FT_Vector distance{};
        if (file_.scalable()) FT_Get_Kerning(file_.face, left, right, FT_KERNING_UNSCALED, &distance);
        return double(distance.x) / file_.units_per_em();
    }

    // Doubling the coordinates keeps exact the midpoints that FreeType puts between TrueType's control points.
    Path outline_of(FT_GlyphSlotRec& slot) const {
        using Point = const FT_Vector*;
        const FT_Outline_Funcs steps{trace_move,
                                     trace<&Path::line_to, Point>,
                                     trace<&Path::quadratic_to, Point, Point>,
                                     trace<&Path::cubic_to, Point, Point, Point>,
                                     1,
                                     0};
        Path doubled;
        file_.check(FT_Outline_Decompose(&slot.outline, &steps, &doubled), "has a damaged glyph");
        return Path().append(doubled.close(), Transform::scaling(Vec2(0.5)));
    }

    Path dots_of(const FT_GlyphSlotRec& slot) const {
        FT_Bitmap gray;
        FT_Bitmap_Init(&gray);
        file_.check(FT_Bitmap_Convert(file_.library.get(), &slot.bitmap, &gray, 1), "has a damaged glyph");
        const auto inked = [&](int x, int y) {
            return x < int(gray.width) && 2 * gray.buffer[y * gray.pitch + x] >= gray.num_grays;
        };
        Path path;
        for (int y = 0; y < int(gray.rows); ++y) {
            for (int x = 0; x < int(gray.width); ++x) {
                const int start = x;
                while (inked(x, y)) ++x;
                if (x > start)
                    path.rectangle(Vec2(slot.bitmap_left + start, y - slot.bitmap_top) * 64.0,
                                   Vec2(x - start, 1) * 64.0);
            }
        }
        FT_Bitmap_Done(file_.library.get(), &gray);
        return path;
    }

    OpenFace file_;
};

}  // namespace

Font Font::load(const std::string& file) { return Font(std::make_shared<FreeTypeFace>(OpenFace(file))); }

}  // namespace rastrum
