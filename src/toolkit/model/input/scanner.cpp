#include "toolkit/model/input/scanner.h"

#include <algorithm>

namespace rastrum::model {
namespace {

constexpr size_t kPieceBytes = size_t{256} << 10, kMaxLineBytes = size_t{64} << 20;

// The offset after the last line end in `text` that no backslash continues, or 0.
size_t after_last_line(std::string_view text) {
    const char end = text.find('\n') == text.npos ? '\r' : '\n';
    for (size_t at = text.size(); at > 2 && (at = text.rfind(end, at - 1)) != text.npos && at >= 2;)
        if (text[at - 1 - (text[at - 1] == '\r')] != '\\') return at + 1;
    return 0;
}

size_t end_of_piece(const Source& text, size_t start) {
    for (size_t window = 256; window <= kMaxLineBytes; window *= 4) {
        const size_t from = start + kPieceBytes;
        if (from + window >= text.size()) return text.size();
        if (const size_t length = after_last_line(text.slice(from, window).text())) return from + length;
    }
    text.reject_at(start + kPieceBytes, "the line is longer than the limit of 64 MiB");
}

}  // namespace

std::vector<Source> split_at_lines(const Source& text) {
    std::vector<Source> pieces;
    for (size_t start = 0; start < text.size(); start += pieces.back().size())
        pieces.push_back(text.slice(start, end_of_piece(text, start) - start));
    return pieces;
}

std::string in_quotes(std::string_view word) {
    constexpr size_t kMostLetters = 40;
    std::string shown(word.substr(0, kMostLetters));
    std::replace_if(
        shown.begin(), shown.end(), [](uint8_t letter) { return letter < ' ' || letter > '~'; }, '?');
    return '"' + shown + (word.size() > kMostLetters ? "...\"" : "\"");
}

Scanner::Scanner(const Source& piece)
    : piece_(piece), text_(piece.size() + 1, '\n'), at_(text_.data()), end_(at_ + piece.size()) {
    piece.read(0, text_.data(), piece.size());
    if (text_.find('\n') == piece.size()) std::replace(text_.begin(), text_.end(), '\r', '\n');
}

void Scanner::join_continued_lines() {
    size_t line = 0;  // where the first line that is not yet joined starts
    for (size_t at = 0; (at = text_.find('\\', at)) != text_.npos; ++at) {
        const size_t end = at + 1 + (text_[at + 1] == '\r');
        if (text_[end] != '\n' || end + 1 == text_.size()) continue;
        const std::string_view before = std::string_view(text_).substr(line, at - line);
        if (before.find('#', before.rfind('\n') + 1) == before.npos) text_[at] = text_[end] = ' ';
        line = end + 1;
    }
}

void Scanner::check_is_text() {
    const size_t zero = text_.find('\0');
    if (zero < piece_.size() - 1) piece_.reject_at(zero, "it has zero bytes, so it is damaged or is not text");
}

std::string_view Scanner::rest_of_line() {
    has_word();
    const char* const start = at_;
    skip_line();
    const char* end = at_;
    while (end > start && is_space(end[-1])) --end;
    return {start, end};
}

// Exporters that follow their user's locale write decimal commas.
std::optional<double> Scanner::try_unusual_number() {
    const char* const start = at_;
    std::string text(word());
    std::replace(text.begin(), text.end(), ',', '.');
    double value = 0;
    const auto [next, error] = std::from_chars(text.data() + text.starts_with('+'), text.data() + text.size(), value);
    if (error == std::errc() && next == text.data() + text.size()) return value;
    at_ = start;
    return std::nullopt;
}

std::string Scanner::number_fault() {
    if (has_word()) return in_quotes(word()) + " is not a number";
    return is_unfinished_line() ? "it is cut short: a number is missing" : "a number is missing";
}

}  // namespace rastrum::model
