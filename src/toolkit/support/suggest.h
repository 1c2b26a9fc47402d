// Help with a mistyped word.
#pragma once

#include <algorithm>
#include <numeric>
#include <string>
#include <string_view>
#include <vector>

#include "toolkit/support/text.h"

namespace rastrum::detail {

// The fewest insertions, deletions, changes and swaps of neighbours that turn one word into the other.
inline size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<size_t> older(b.size() + 1), old(b.size() + 1), row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (size_t i = 1; i <= a.size(); ++i) {
        older.swap(old);
        old.swap(row);
        row[0] = i;
        for (size_t j = 1; j <= b.size(); ++j) {
            row[j] = std::min({old[j] + 1, row[j - 1] + 1, old[j - 1] + (a[i - 1] != b[j - 1])});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                row[j] = std::min(row[j], older[j - 2] + 1);
        }
    }
    return row.back();
}

// Of some lower-case words, the one that was most likely meant, or nothing if none is close.
template <class Words>
std::string nearest_word(std::string_view typed, const Words& words) {
    const std::string word = lower_case(typed.substr(0, 64));
    std::string nearest;
    size_t least = word.size() / 3 + 2;
    for (const std::string_view each : words) {
        const bool is_part =
            std::min(word.size(), each.size()) >= 3 && (each.find(word) != each.npos || word.starts_with(each));
        const size_t distance = std::min(edit_distance(word, each), is_part ? 2 : least);
        if (distance >= least) continue;
        least = distance;
        nearest = each;
    }
    return nearest;
}

}  // namespace rastrum::detail
