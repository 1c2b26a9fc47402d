#include "toolkit/scene_file/fields.h"

#include <charconv>

#include "toolkit/support/suggest.h"

namespace rastrum::scene_file {
namespace {

std::string quoted_start(const std::string& scalar) {
    return '"' + scalar.substr(0, 80) + (scalar.size() > 80 ? "...\"" : "\"");
}

[[noreturn]] void fail_expected(const Value& value, const std::string& expected) {
    switch (value.kind) {
        case Value::Kind::scalar: value.fail({"expected ", expected, ", not ", quoted_start(value.scalar)});
        case Value::Kind::list: value.fail({"expected ", expected, ", not a list of ", value.items.size()});
        case Value::Kind::mapping: value.fail({"expected ", expected, ", not keys with values"});
        case Value::Kind::empty: break;
    }
    value.fail({"expected ", expected, ", but the value is missing (a # starts a comment, unless it is in quotes)"});
}

template <class Number>
std::optional<Number> parsed(const Value& value) {
    if (!value.is_scalar()) return {};
    const char* const end = value.scalar.data() + value.scalar.size();
    Number result{};
    const auto [stop, error] = std::from_chars(value.scalar.data() + value.scalar.starts_with('+'), end, result);
    return error == std::errc() && stop == end ? std::optional(result) : std::nullopt;
}

std::string joined(const std::vector<std::string_view>& words) {
    std::string result;
    for (const std::string_view word : words) result.append(result.empty() ? "" : ", ").append(word);
    return result;
}

std::vector<std::string_view> keys_of(const Fields& fields) {
    std::vector<std::string_view> keys;
    for (const Field& field : fields) keys.emplace_back(field.key);
    return keys;
}

std::string count_between(size_t least, size_t most) {
    if (least == most) return std::to_string(least) + " ";
    if (most < kMaxValues) return std::to_string(least) + " to " + std::to_string(most) + " ";
    return least > 0 ? std::to_string(least) + " or more " : "";
}

}  // namespace

const std::string& text(const Value& value) {
    if (!value.is_scalar()) fail_expected(value, "text");
    return value.scalar;
}

bool boolean(const Value& value) {
    const std::string word = detail::lower_case(value.scalar);
    if (word == "true" || word == "yes" || word == "on") return true;
    if (word != "false" && word != "no" && word != "off") fail_expected(value, "true or false");
    return false;
}

bool is_number(const Value& value) { return parsed<double>(value).has_value(); }

double number(const Value& value) {
    // Much of a scene ends in single precision.
    constexpr double kLargest = 1e30;
    const std::optional<double> result = parsed<double>(value);
    if (!result) fail_expected(value, "a number");
    if (!(std::abs(*result) <= kLargest)) fail_expected(value, "a number within 1e30 of 0");
    return *result;
}

double number_in(const Value& value, double low, double high) {
    const double result = number(value);
    if (result < low || result > high)
        fail_expected(value, "a number from " + detail::to_text(low) + " to " + detail::to_text(high));
    return result;
}

double positive(const Value& value) {
    if (number(value) < 1e-30) fail_expected(value, "a number above 0");
    return number(value);
}

double not_negative(const Value& value) {
    if (number(value) < 0) fail_expected(value, "0 or more");
    return number(value);
}

double fraction(const Value& value) { return number_in(value, 0, 1); }

int whole_in(const Value& value, int low, int high) {
    const std::optional<double> result = parsed<double>(value);
    if (!result || !(*result >= low && *result <= high) || *result != std::floor(*result))
        fail_expected(value, "a whole number from " + std::to_string(low) + " to " + std::to_string(high));
    return int(*result);
}

uint64_t seed(const Value& value) {
    const std::optional<uint64_t> result = parsed<uint64_t>(value);
    if (!result) fail_expected(value, "a whole number, 0 or more");
    return *result;
}

double angle(const Value& value) { return radians(number(value)); }

const std::vector<const Value*>& list(const Value& value, size_t least, size_t most) {
    // A key with nothing under it is what is left when a list's items are commented out.
    const bool is_list = value.is_list() || value.kind == Value::Kind::empty;
    if (!is_list || value.items.size() < least || value.items.size() > most)
        fail_expected(value, "a list of " + count_between(least, most) + "items");
    return value.items;
}

const std::vector<Value::Entry>& mapping(const Value& value) {
    if (!value.is_mapping() && value.kind != Value::Kind::empty) fail_expected(value, "keys with values");
    return value.entries;
}

std::vector<const Value*> one_or_many(const Value& value) {
    return value.is_list() ? list(value, 1) : std::vector{&value};
}

std::vector<double> numbers(const Value& value, size_t least, size_t most) {
    if (!value.is_list() || value.items.size() < least || value.items.size() > most)
        fail_expected(value, "a list of " + count_between(least, most) + "numbers");
    return list_of(number)(value);
}

Vec2 vec2(const Value& value) {
    const std::vector<double> parts = numbers(value, 2, 2);
    return {parts[0], parts[1]};
}

Vec3 vec3(const Value& value) {
    const std::vector<double> parts = numbers(value, 3, 3);
    return {parts[0], parts[1], parts[2]};
}

Vec3 point(const Value& value) { return value.items.size() == 2 ? Vec3(vec2(value), 0) : vec3(value); }
Vec2 factors2(const Value& value) { return value.is_scalar() ? Vec2(number(value)) : vec2(value); }
Vec3 factors3(const Value& value) { return value.is_scalar() ? Vec3(number(value)) : vec3(value); }

Vec3 direction(const Value& value) {
    const Vec3 result = vec3(value);
    if (!(glm::length(result) > 0)) value.fail({"a direction cannot be all zeros"});
    return glm::normalize(result);
}

size_t word_index(const Value& value, std::string_view words) {
    std::vector<std::string_view> known;
    for (size_t start = 0; start < words.size(); start += known.back().size() + 1)
        known.push_back(words.substr(start, words.find(' ', start) - start));
    if (!value.is_scalar()) fail_expected(value, "one of " + joined(known));
    std::string word = detail::lower_case(value.scalar);
    std::replace(word.begin(), word.end(), '-', '_');
    const auto found = std::find(known.begin(), known.end(), word);
    if (found == known.end()) fail_unknown(value, "word", known);
    return found - known.begin();
}

void fail_unknown(const Value& value, const char* what, const std::vector<std::string_view>& known) {
    const std::string nearest = detail::nearest_word(value.scalar, known);
    const std::string advice = !nearest.empty() ? "did you mean \"" + nearest + "\"?"
                               : known.empty()  ? "the file defines none"
                                                : "the choices are " + joined(known).substr(0, 1000);
    value.fail({"unknown ", what, " ", quoted_start(value.scalar), "; ", advice});
}

Fields operator+(Fields first, const Fields& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

Field known_key(const char* name) {
    return {name, [](const Value& /*value*/) {}};
}

void read(const Value& value, const Fields& fields) {
    for (const Value::Entry& entry : mapping(value))
        if (std::none_of(fields.begin(), fields.end(), [&](const Field& field) { return entry.key->is(field.key); }))
            fail_unknown(*entry.key, "key", keys_of(fields));
    for (const Field& field : fields) {
        if (const Value* const given = value.find(field.key))
            located(*given, field.use);
        else if (field.is_required)
            value.fail({"the key \"", field.key, "\" is missing"});
    }
}

void read_short(const Value& value, const Fields& fields) {
    if (!value.is_scalar() && !value.is_list()) return read(value, fields);
    located(value, fields[0].use);
}

void check_alternatives(const Value& value, const Fields& fields, bool needed) {
    const char* first = nullptr;
    for (const Field& field : fields) {
        const Value* const given = value.find(field.key);
        if (given && first) given->fail({"\"", field.key, "\" cannot go with \"", first, "\""});
        if (given) first = field.key;
    }
    if (needed && !first) value.fail({"one of these keys is needed: ", joined(keys_of(fields))});
}

}  // namespace rastrum::scene_file
