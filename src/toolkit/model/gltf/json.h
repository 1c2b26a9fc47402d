#pragma once

#include <simdjson.h>

#include <algorithm>
#include <optional>

#include "rastrum/vector.h"

namespace rastrum::model {

// A value of a JSON document, or the lack of one. It knows its path, so one of the wrong type names itself as it
// throws.
class Json {
public:
    Json(const std::string& file, std::string path, std::optional<simdjson::dom::element> value)
        : file_(&file), path_(std::move(path)), value_(value) {}

    explicit operator bool() const { return value_.has_value(); }
    bool is_object() const { return value_ && value_->is_object(); }
    Json operator[](std::string_view key) const;
    Json extension(std::string_view name) const { return (*this)["extensions"][name]; }
    // None for a missing array.
    std::vector<Json> items() const;

    // With no fallback, a missing value throws.
    std::string_view text(std::optional<std::string_view> fallback = {}) const;
    bool flag(bool fallback) const;
    double number(std::optional<double> fallback = {}) const;
    size_t count(std::optional<size_t> fallback = {}) const;
    // Into an array of this size.
    int index(size_t size) const;
    std::vector<double> numbers() const;

    float fraction(float fallback) const { return float(std::clamp(number(fallback), 0.0, 1.0)); }
    template <int N>
    Vec<N> vector(Vec<N> fallback) const {
        if (!value_) return fallback;
        const std::vector<double> values = numbers();
        if (values.size() != N) reject("must have " + std::to_string(N) + " numbers");
        for (int i = 0; i < N; ++i) fallback[i] = values[i];
        return fallback;
    }

    [[noreturn]] void reject(const std::string& cause) const;
    const std::string& path() const { return path_; }

private:
    template <class Value>
    Value as(const char* type, std::optional<Value> fallback = {}) const;

    const std::string* file_;
    std::string path_;
    std::optional<simdjson::dom::element> value_;
};

}  // namespace rastrum::model
