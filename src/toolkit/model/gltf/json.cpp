#include "toolkit/model/gltf/json.h"

#include "rastrum/diagnostics.h"

namespace rastrum::model {

template <class Value>
Value Json::as(const char* type, std::optional<Value> fallback) const {
    if (!value_ && fallback) return *fallback;
    if (!value_) reject("is missing");
    Value result{};
    if (value_->get(result) != simdjson::SUCCESS) reject(std::string("must be ") + type);
    return result;
}

Json Json::operator[](std::string_view key) const {
    simdjson::dom::element child;
    const bool found =
        value_ && as<simdjson::dom::object>("an object")[key].get(child) == simdjson::SUCCESS && !child.is_null();
    return {*file_, (path_.empty() ? "" : path_ + '.').append(key), found ? std::optional(child) : std::nullopt};
}

std::vector<Json> Json::items() const {
    std::vector<Json> result;
    if (!value_) return result;
    for (const simdjson::dom::element item : as<simdjson::dom::array>("an array"))
        result.emplace_back(*file_, path_ + '[' + std::to_string(result.size()) + ']', item);
    return result;
}

std::string_view Json::text(std::optional<std::string_view> fallback) const { return as("text", fallback); }

bool Json::flag(bool fallback) const { return as<bool>("true or false", fallback); }

double Json::number(std::optional<double> fallback) const {
    const double value = as("a number", fallback);
    if (value_ && std::abs(value) > std::numeric_limits<float>::max()) reject("is too large");
    return value;
}

size_t Json::count(std::optional<size_t> fallback) const {
    if (!value_ && fallback) return *fallback;
    const double value = number();
    if (value < 0 || value > 0x1p40 || value != std::floor(value)) reject("must be a whole number, from 0 to 2^40");
    return size_t(value);
}

int Json::index(size_t size) const {
    const size_t value = count();
    if (value >= size) reject(std::to_string(value) + " is out of range: there are " + std::to_string(size));
    return int(value);
}

std::vector<double> Json::numbers() const {
    std::vector<double> values;
    for (const Json& item : items()) values.push_back(item.number());
    return values;
}

void Json::reject(const std::string& cause) const { throw FileError(*file_, cause, 0, path_); }

}  // namespace rastrum::model
