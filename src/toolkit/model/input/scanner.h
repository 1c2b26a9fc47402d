#pragma once

#include <charconv>
#include <cstring>
#include <optional>

#include "toolkit/model/input/source.h"

namespace rastrum::model {

// The text in pieces that fit a core's cache and hold whole lines.
std::vector<Source> split_at_lines(const Source& text);

// A word of a file, made short and printable for a message.
std::string in_quotes(std::string_view word);

// Reads the words and numbers of one piece of text. Lines end in LF, CRLF or CR.
class Scanner {
public:
    explicit Scanner(const Source& piece);
    Scanner(const Scanner&) = delete;
    Scanner& operator=(const Scanner&) = delete;

    // Joins each line that ends in a backslash, unless it is a comment, to the next.
    void join_continued_lines();
    // Rejects zero bytes, which are what an unfinished download leaves.
    void check_is_text();

    // Calls `read` at the first word of each line that has one. It need not read the whole line.
    template <class Read>
    void for_each_line(const Read& read) {
        for (; skip_to_word(); skip_line()) read();
    }
    // Passes blanks and line ends. False at the end of the piece.
    bool skip_to_word() {
        while (at_ < end_ && is_space(*at_)) ++at_;
        return at_ < end_;
    }
    void skip_line() {
        if (*at_ != '\n') at_ = static_cast<const char*>(rawmemchr(at_, '\n'));
    }

    // Whether the line has more, besides a comment.
    bool has_word() {
        while (is_space(*at_) && *at_ != '\n') ++at_;
        return *at_ != '\n' && *at_ != '#';
    }
    bool is_unfinished_line() const { return at_ == end_; }
    bool at_word_end() const { return is_space(*at_) || *at_ == '#'; }
    bool accept(char letter) { return *at_ == letter && (++at_, true); }

    // Empty at the end of the line.
    std::string_view word() {
        has_word();
        const char* const start = at_;
        while (!is_space(*at_)) ++at_;
        return {start, at_};
    }
    std::string_view peek_word() {
        const std::string_view next = word();
        at_ = next.data();
        return next;
    }
    // Without the blanks around it.
    std::string_view rest_of_line();

    // None, with nothing read, if the next word is no number.
    std::optional<double> try_number() {
        has_word();
        double value = 0;
        const auto [next, error] = std::from_chars(at_ + (*at_ == '+'), end_, value);
        if (error != std::errc() || !(is_space(*next) || *next == '#')) return try_unusual_number();
        at_ = next;
        return value;
    }
    double number() {
        const std::optional<double> value = try_number();
        if (!value) reject(number_fault());
        return *value;
    }
    // Reads the word that is no number, and says so.
    std::string number_fault();

    // Digits with an optional minus sign, which may be followed by anything. 0 if there are none.
    int64_t integer() {
        const bool negative = accept('-');
        int64_t value = 0;
        const char* at = at_;  // a member would be stored at each step, since the text might alias it
        for (; uint8_t(*at - '0') < 10 && value < INT64_MAX / 16; ++at) value = value * 10 + (*at - '0');
        at_ = at;
        return negative ? -value : value;
    }

    size_t offset() const { return at_ - text_.data(); }
    [[noreturn]] void reject(const std::string& cause) const { piece_.reject_at(offset(), cause); }

private:
    static bool is_space(char letter) { return uint8_t(letter) <= ' '; }
    std::optional<double> try_unusual_number();

    Source piece_;
    std::string text_;  // with a line feed after the end, at which every loop stops
    const char *at_, *end_;
};

}  // namespace rastrum::model
