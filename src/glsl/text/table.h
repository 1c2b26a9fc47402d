// Tables of named rows, sorted when the library is built, so that nothing is set up when it runs.
#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <string_view>

namespace rastrum::glsl {

template <class Row, size_t N>
constexpr std::array<Row, N> sorted_by_name(std::array<Row, N> rows) {
    std::sort(rows.begin(), rows.end(), [](const Row& a, const Row& b) { return a.name < b.name; });
    return rows;
}

template <class Row, size_t N>
std::span<const Row> rows_named(const std::array<Row, N>& sorted, std::string_view name) {
    const auto first =
        std::partition_point(sorted.begin(), sorted.end(), [&](const Row& row) { return row.name < name; });
    return {first, std::find_if(first, sorted.end(), [&](const Row& row) { return row.name != name; })};
}

// For short tables in any order.
template <class Rows>
auto find_named(Rows& rows, std::string_view name) -> decltype(&*std::begin(rows)) {
    for (auto& row : rows) {
        if (row.name == name) return &row;
    }
    return nullptr;
}

}  // namespace rastrum::glsl
