#include "cli/render/name_pattern.h"

#include <algorithm>
#include <filesystem>

#include "cli/render/value.h"

namespace rastrum::cli {
namespace {

constexpr int kMostDigits = 16;

size_t digits_of(std::string_view text) {
    return Value("a frame's number of digits", text).whole_number(0, kMostDigits);
}

}  // namespace

NamePattern::NamePattern(const std::string& text) {
    for (std::string_view rest = text; !rest.empty();) {
        if (const std::optional<Piece> place = take_place(rest)) {
            pieces_.insert(pieces_.end(), {*place, {}});
        } else {
            pieces_.back().text += rest[0];
            rest.remove_prefix(1);
        }
    }
}

// Names such as "part #2" and "100%done" hold no place.
std::optional<NamePattern::Piece> NamePattern::take_place(std::string_view& rest) {
    if (rest.starts_with("##")) {
        const size_t digits = std::min(rest.find_first_not_of('#'), rest.size());
        rest.remove_prefix(digits);
        return Piece{Kind::frame, "", digits};
    }
    if (rest.starts_with('%')) {
        const size_t end = std::min(rest.find_first_not_of("0123456789", 1), rest.size());
        const bool is_padded = rest.starts_with("%0") && rest.substr(end).starts_with('d');
        if (!is_padded && !rest.starts_with("%d.") && !rest.starts_with("%d_")) return std::nullopt;
        const size_t digits = is_padded ? digits_of(rest.substr(1, end - 1)) : 1;
        rest.remove_prefix(end + 1);
        return Piece{Kind::frame, "", digits};
    }
    return take_braces(rest);
}

// Only a word of small letters is taken to be meant as a place, so a folder that is named by a GUID is left alone.
std::optional<NamePattern::Piece> NamePattern::take_braces(std::string_view& rest) {
    const size_t word_end = rest.find_first_not_of("abcdefghijklmnopqrstuvwxyz", 1), end = rest.find('}');
    if (!rest.starts_with('{') || end == std::string_view::npos || word_end == 1 ||
        (word_end != end && rest[word_end] != ':'))
        return std::nullopt;
    Piece piece{Kind(1 + Value("an output's {}", rest.substr(1, word_end - 1)).choice("name|ext|dir|frame"))};
    if (word_end != end) piece.digits = digits_of(rest.substr(word_end + 1, end - word_end - 1));
    rest.remove_prefix(end + 1);
    return piece;
}

bool NamePattern::has_frame() const {
    return std::any_of(pieces_.begin(), pieces_.end(), [](const Piece& piece) { return piece.kind == Kind::frame; });
}

void NamePattern::add_frame() {
    std::string& last = pieces_.back().text;
    const size_t dot = last.find_last_of("./");
    const std::string ending = dot != std::string::npos && last[dot] == '.' ? last.substr(dot) : "";
    last.replace(last.size() - ending.size(), ending.size(), "_");
    pieces_.insert(pieces_.end(), {{Kind::frame}, {Kind::text, ending}});
}

std::string NamePattern::fill(const std::string& input, int frame) const {
    const std::filesystem::path path = input;
    const std::string number = std::to_string(frame);
    std::string name;
    for (const Piece& piece : pieces_) {
        switch (piece.kind) {
            case Kind::text: name += piece.text; break;
            case Kind::name: name += path.stem(); break;
            case Kind::ext: name += path.extension().string().erase(0, 1); break;
            case Kind::dir: name += path.has_parent_path() ? path.parent_path() : "."; break;
            case Kind::frame:
                name.append(piece.digits - std::min(piece.digits, number.size()), '0').append(number);
                break;
        }
    }
    return name;
}

}  // namespace rastrum::cli
