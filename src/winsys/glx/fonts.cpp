// glXUseXFont: the server draws each glyph on a one-bit pixmap, and we read it back into a display list.
#include <vector>

#include "winsys/glx/objects.h"

namespace rastrum::winsys::glx {
namespace {

using x11::lib;

// Rows from the bottom up, one byte-aligned bit per pixel, as glBitmap takes them.
std::vector<GLubyte> pack_bits(XImage& image) {
    const int pitch = divide_up(image.width, 8);
    std::vector<GLubyte> bits(size_t(pitch) * image.height);
    for (int y = 0; y < image.height; ++y)
        for (int x = 0; x < image.width; ++x)
            if (XGetPixel(&image, x, image.height - 1 - y)) bits[y * pitch + x / 8] |= 0x80 >> (x % 8);
    return bits;
}

class GlyphReader {
public:
    GlyphReader(Display* display, Font font) : display_(display), font_(lib().XQueryFont(display, font)) {
        require(font_ != nullptr, {BadFont, false, font});
        width_ = std::max(font_->max_bounds.rbearing - font_->min_bounds.lbearing, 1);
        height_ = std::max(font_->max_bounds.ascent + font_->max_bounds.descent, 1);
        pixmap_ = lib().XCreatePixmap(display, DefaultRootWindow(display), width_, height_, 1);
        XGCValues values{.font = font};
        gc_ = lib().XCreateGC(display, pixmap_, GCFont, &values);
    }
    GlyphReader(const GlyphReader&) = delete;
    GlyphReader& operator=(const GlyphReader&) = delete;
    ~GlyphReader() {
        lib().XFreeGC(display_, gc_);
        lib().XFreePixmap(display_, pixmap_);
        lib().XFreeFontInfo(nullptr, font_, 1);
    }

    // Issues the glyph's glBitmap, or nothing if the font has no such glyph.
    void emit(unsigned code) {
        if (code > 0xffff) return;
        const XChar2b glyph{uint8_t(code >> 8), uint8_t(code)};
        XFontStruct without_default = *font_;
        without_default.default_char = code;
        XCharStruct box{};
        int unused = 0;
        lib().XTextExtents16(&without_default, &glyph, 1, &unused, &unused, &unused, &box);
        const int width = box.rbearing - box.lbearing, height = box.ascent + box.descent;
        if (width > 0 && height > 0)
            RASTRUM_GL(glBitmap)(width, height, -box.lbearing, box.descent, box.width, 0, read(glyph, box).data());
        else if (box.width != 0)
            RASTRUM_GL(glBitmap)(0, 0, 0, 0, box.width, 0, nullptr);
    }

private:
    std::vector<GLubyte> read(const XChar2b& glyph, const XCharStruct& box) {
        lib().XSetForeground(display_, gc_, 0);
        lib().XFillRectangle(display_, pixmap_, gc_, 0, 0, width_, height_);
        lib().XSetForeground(display_, gc_, 1);
        lib().XDrawString16(display_, pixmap_, gc_, -box.lbearing, box.ascent, &glyph, 1);
        const auto destroy = [](XImage* image) { XDestroyImage(image); };
        const std::unique_ptr<XImage, decltype(destroy)> image(lib().XGetImage(
            display_, pixmap_, 0, 0, box.rbearing - box.lbearing, box.ascent + box.descent, 1, XYPixmap));
        require(image != nullptr, {BadAlloc});
        return pack_bits(*image);
    }

    Display* display_;
    XFontStruct* font_;
    int width_, height_;
    Pixmap pixmap_;
    GC gc_;
};

// While it lives, glBitmap reads tight rows from our memory.
struct PlainUnpacking {
    PlainUnpacking() {
        RASTRUM_GL(glPushClientAttrib)(GL_CLIENT_PIXEL_STORE_BIT);
        for (const GLenum name :
             {GL_UNPACK_LSB_FIRST, GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_PIXELS})
            RASTRUM_GL(glPixelStorei)(name, 0);
        RASTRUM_GL(glPixelStorei)(GL_UNPACK_ALIGNMENT, 1);
        RASTRUM_GL(glBindBuffer)(GL_PIXEL_UNPACK_BUFFER, 0);
    }
    PlainUnpacking(const PlainUnpacking&) = delete;
    PlainUnpacking& operator=(const PlainUnpacking&) = delete;
    ~PlainUnpacking() { RASTRUM_GL(glPopClientAttrib)(); }
};

void use_font(Display* display, Font font, int first, int count, int list_base) {
    if (!display) return;
    GLint open_list = 0;
    RASTRUM_GL(glGetIntegerv)(GL_LIST_INDEX, &open_list);
    require(open_list == 0, glx_error(GLXBadContextState));
    GlyphReader glyphs(display, font);
    const PlainUnpacking unpacking;
    for (int i = 0; i < count; ++i) {
        RASTRUM_GL(glNewList)(GLuint(list_base) + i, GL_COMPILE);
        glyphs.emit(unsigned(first) + i);
        RASTRUM_GL(glEndList)();
    }
}

void use_font_here(Font font, int first, int count, int list_base) {
    Guarded<use_font, X_GLXUseXFont>::call(current_display(), font, first, count, list_base);
}

}  // namespace

void* font_function(std::string_view name) {
    return find_function(name, {RASTRUM_FUNCTION(glXUseXFont, use_font_here)});
}

}  // namespace rastrum::winsys::glx
