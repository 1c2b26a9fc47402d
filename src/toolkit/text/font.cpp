#include <utf8.h>

#include <algorithm>

#include "toolkit/support/check.h"
#include "toolkit/text/typeface.h"

namespace rastrum {
namespace detail {

double Typeface::lay_out(std::string_view text, TextAlign align, std::vector<PlacedGlyph>& placed) {
    if (const size_t bad = utf8::find_invalid(text); bad != std::string_view::npos)
        fail({"the text is not UTF-8 at byte ", bad + 1});
    const std::lock_guard lock(mutex_);
    placed.clear();
    double widest = 0;
    for (int number = 0; !text.empty(); ++number) {
        const std::string_view line = text.substr(0, text.find('\n'));
        text.remove_prefix(std::min(line.size() + 1, text.size()));
        const size_t first = placed.size();
        const double width = lay_out_line(line, number * info_.line_height, placed);
        if (align != TextAlign::left)
            for (PlacedGlyph& glyph : std::span(placed).subspan(first))
                glyph.position.x -= align == TextAlign::center ? width / 2 : width;
        widest = std::max(widest, width);
    }
    return widest;
}

double Typeface::lay_out_line(std::string_view line, double y, std::vector<PlacedGlyph>& placed) {
    constexpr char32_t kByteOrderMark = 0xFEFF;
    double x = 0;
    const Glyph* previous = nullptr;
    for (auto next = line.begin(); next != line.end();) {
        const char32_t code = utf8::unchecked::next(next);
        if (code == '\r' || code == kByteOrderMark) continue;
        const Glyph& glyph = glyph_for(code == '\t' ? ' ' : code);
        if (previous) x += kerning(*previous, glyph);
        placed.push_back({&glyph, {x, y}});
        x += glyph.advance;
        previous = &glyph;
    }
    return x;
}

const Glyph& Typeface::glyph_for(char32_t code) {
    if (code < latin_.size() && latin_[code]) return *latin_[code];
    const unsigned index = index_of(code);
    auto found = glyphs_.find(index);
    if (found == glyphs_.end()) {
        Glyph glyph = load(index);
        glyph.index = index;
        glyph.serial = glyphs_.size();
        for (const Vec2 point : glyph.shape.points()) glyph.reach = std::max(glyph.reach, glm::length(point));
        found = glyphs_.emplace(index, std::move(glyph)).first;
    }
    if (code < latin_.size()) latin_[code] = &found->second;
    return found->second;
}

double Typeface::kerning(const Glyph& left, const Glyph& right) {
    KernedPair& pair = recent_pairs_[(left.serial * 67 + right.serial) % recent_pairs_.size()];
    if (pair.left != &left || pair.right != &right) pair = {&left, &right, load_kerning(left.index, right.index)};
    return pair.distance;
}

}  // namespace detail

Font::Kind Font::kind() const { return typeface_->info().kind; }
const std::string& Font::family() const { return typeface_->info().family; }

double Font::size(const TextStyle& style) const {
    const double em = style.size.value_or(typeface_->info().usual_size);
    detail::check_not_negative(em, "the text's size");
    return em;
}

double Font::ascent(const TextStyle& style) const { return typeface_->info().ascent * size(style); }
double Font::descent(const TextStyle& style) const { return typeface_->info().descent * size(style); }
double Font::line_height(const TextStyle& style) const { return typeface_->info().line_height * size(style); }

double Font::width(std::string_view text, const TextStyle& style) const {
    std::vector<detail::PlacedGlyph> placed;
    return typeface_->lay_out(text, style.align, placed) * size(style);
}

Path Font::path(std::string_view text, const TextStyle& style) const {
    std::vector<detail::PlacedGlyph> placed;
    typeface_->lay_out(text, style.align, placed);
    const Transform scaling = Transform::scaling(Vec2(size(style)));
    Path result;
    for (const auto& [glyph, position] : placed)
        result.append(glyph->shape, scaling * Transform::translation(position));
    return result;
}

}  // namespace rastrum
