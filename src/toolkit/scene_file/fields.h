// Reading values. Each function throws a FileError that says what it expected.
#pragma once

#include <functional>
#include <optional>

#include "rastrum/diagnostics.h"
#include "toolkit/scene_file/document.h"

namespace rastrum::scene_file {

const std::string& text(const Value& value);
bool boolean(const Value& value);
bool is_number(const Value& value);
double number(const Value& value);
double number_in(const Value& value, double low, double high);
double positive(const Value& value);
double not_negative(const Value& value);
// From 0 to 1.
double fraction(const Value& value);
int whole_in(const Value& value, int low, int high);
uint64_t seed(const Value& value);
// Degrees, as radians.
double angle(const Value& value);

const std::vector<const Value*>& list(const Value& value, size_t least = 0, size_t most = kMaxValues);
const std::vector<Value::Entry>& mapping(const Value& value);
// The items of a list, or the value alone.
std::vector<const Value*> one_or_many(const Value& value);

std::vector<double> numbers(const Value& value, size_t least = 0, size_t most = kMaxValues);
Vec2 vec2(const Value& value);
Vec3 vec3(const Value& value);
// Two numbers leave z at 0.
Vec3 point(const Value& value);
// One number serves for every axis.
Vec2 factors2(const Value& value);
Vec3 factors3(const Value& value);
// Not zero.
Vec3 direction(const Value& value);

// The place of a word among `words`, which have spaces between them.
size_t word_index(const Value& value, std::string_view words);
// Fails with what the value is not, and the nearest of `known`, or all of them.
[[noreturn]] void fail_unknown(const Value& value, const char* what, const std::vector<std::string_view>& known);

// Makers of readers

inline auto between(double low, double high) {
    return [=](const Value& value) { return number_in(value, low, high); };
}

inline auto whole(int low, int high) {
    return [=](const Value& value) { return whole_in(value, low, high); };
}

inline auto angle_between(double low, double high) {
    return [=](const Value& value) { return radians(number_in(value, low, high)); };
}

// The words are in the order of the enum.
template <class Enum>
auto one_of(const char* words) {
    return [=](const Value& value) { return Enum(word_index(value, words)); };
}

template <class Read>
auto list_of(Read read, size_t least = 0, size_t most = kMaxValues) {
    return [=](const Value& value) {
        std::vector<std::decay_t<decltype(read(value))>> results;
        for (const Value* item : list(value, least, most)) results.push_back(read(*item));
        return results;
    };
}

// Calls `read`, and gives any error of the toolkit's the value's line and key.
template <class Read>
auto located(const Value& value, const Read& read) {
    try {
        return read(value);
    } catch (const FileError&) {
        throw;
    } catch (const Error& error) {
        value.fail({error.what()});
    }
}

// A key of a mapping, and what to do with its value.
struct Field {
    Field(const char* name, std::function<void(const Value&)> action) : key(name), use(std::move(action)) {}
    // Keeps the value for later.
    Field(const char* name, const Value*& kept) : key(name), use([&kept](const Value& value) { kept = &value; }) {}
    template <class Target, class Read>
    Field(const char* name, Target& target, Read read)
        : key(name), use([&target, read](const Value& value) { target = Target(read(value)); }) {}

    const char* key;
    std::function<void(const Value&)> use;
    bool is_required = false;
};
using Fields = std::vector<Field>;

inline Field required(Field field) {
    field.is_required = true;
    return field;
}

Fields operator+(Fields first, const Fields& second);

// A field that is read elsewhere.
Field known_key(const char* name);

// Refuses any key that is not among the fields, and then uses those that are given, in the fields' order.
void read(const Value& value, const Fields& fields);
// The same, but a value that is not a mapping is taken for that of the first field.
void read_short(const Value& value, const Fields& fields);

// Fails if the mapping has more than one of these fields' keys or, if `needed`, none.
void check_alternatives(const Value& value, const Fields& fields, bool needed);

}  // namespace rastrum::scene_file
