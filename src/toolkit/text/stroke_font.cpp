// Hershey, "Calligraphy for computers", 1967. A glyph is pairs of letters, each a number counted from 'R': first its
// left and right sides, then the x and y of each vertex, with " R" to lift the pen. Accents are drawn here in the same
// way.
#include <map>

#include "toolkit/text/hershey_glyphs.h"
#include "toolkit/text/typeface.h"

namespace rastrum {
namespace {

constexpr double kUnitsPerEm = 30, kBaseline = 9, kCapitalsRise = 7;

struct Accent {
    std::string_view strokes;
    std::u32string_view accented;
    std::string_view plain;
    bool above = true;
};

constexpr std::array<Accent, 8> kAccents{{
    {"QJUF", U"ÁÉÍÓÚÝĆŃŚŹáéíóúýćńśź", "AEIOUYCNSZaeiouycnsz"},
    {"SJOF", U"ÀÈÌÒÙàèìòù", "AEIOUaeiou"},
    {"OJRFUJ", U"ÂÊÎÔÛâêîôû", "AEIOUaeiou"},
    {"OHOI RUHUI", U"ÄËÏÖÜäëïöüÿ", "AEIOUaeiouy"},
    {"NIPGTIVG", U"ÃÑÕãñõ", "ANOano"},
    {"RJPHRFTHRJ", U"ÅŮåů", "AUau"},
    {"OFRJUF", U"ČĚŇŘŠŽčěňřšž", "CENRSZcenrsz"},
    {"R[R^T_SaPa", U"ÇŞçş", "CScs", false},
}};

// The characters of kHersheyGlyphs that follow ASCII.
constexpr std::u32string_view kBeyondAscii = U"°ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩαβγδεζηθικλμνξοπρστυφχψω";

// The no-break space, the minus, the en dash, the micro sign and the right quotation mark, and their look-alikes.
constexpr std::u32string_view kLookAlikes = U"\u00A0\u2212\u2013\u00B5\u2019", kLookedLike = U" --μ'";

std::map<char32_t, std::string> hershey_repertoire() {
    std::map<char32_t, std::string> glyphs{
        {0, "H\\LFXFX[L[LF"}, {U'±', "E_RIRW RKPYP RK[Y["}, {U'×', "G]LLXX RXLLX"}, {U'·', "NVRQRR"}};
    std::string_view rest = detail::kHersheyGlyphs.substr(1);
    for (char32_t code = ' '; !rest.empty(); ++code) {
        const size_t end = rest.find('\n');
        glyphs[code <= '~' ? code : kBeyondAscii[code - '~' - 1]] = rest.substr(0, end);
        rest.remove_prefix(end + 1);
    }
    for (size_t i = 0; i < kLookAlikes.size(); ++i) glyphs[kLookAlikes[i]] = glyphs[kLookedLike[i]];
    return glyphs;
}

std::string with_accent(std::string glyph, char letter, const Accent& accent) {
    if (letter == 'i') glyph.erase(2, glyph.find(" R"));  // its first stroke is the dot
    std::string strokes(accent.strokes);
    for (size_t i = 0; i < strokes.size(); i += 2)
        if (accent.above && letter < 'a' && strokes[i] != ' ') strokes[i + 1] = char(strokes[i + 1] - kCapitalsRise);
    return glyph + " R" + strokes;
}

class HersheyFace final : public detail::Typeface {
public:
    HersheyFace() : Typeface({Font::Kind::stroke, "Hershey Simplex", 0.95, 0.25, 1.25}), glyphs_(hershey_repertoire()) {
        for (const Accent& accent : kAccents)
            for (size_t i = 0; i < accent.plain.size(); ++i)
                glyphs_[accent.accented[i]] = with_accent(glyphs_[accent.plain[i]], accent.plain[i], accent);
    }

private:
    unsigned index_of(char32_t code) override { return glyphs_.contains(code) ? code : 0; }
    double load_kerning(unsigned /*left*/, unsigned /*right*/) override { return 0; }

    detail::Glyph load(unsigned index) override {
        const std::string& text = glyphs_.at(index);
        detail::Glyph glyph{{}, (text[1] - text[0]) / kUnitsPerEm};
        for (size_t i = 2; i < text.size(); i += 2) {
            if (text[i] == ' ') continue;
            const Vec2 point = Vec2(text[i] - text[0], text[i + 1] - 'R' - kBaseline) / kUnitsPerEm;
            if (text[i - 2] == ' ')
                glyph.shape.move_to(point);
            else
                glyph.shape.line_to(point);
        }
        return glyph;
    }

    std::map<char32_t, std::string> glyphs_;
};

}  // namespace

Font Font::hershey() {
    static const Font font(std::make_shared<HersheyFace>());
    return font;
}

}  // namespace rastrum
