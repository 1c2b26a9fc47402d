#pragma once

#include <algorithm>
#include <string_view>

namespace rastrum {

// Whether a list with commas has this item.
inline bool lists(std::string_view list, std::string_view item) {
    for (size_t start = 0, end; start < list.size(); start = end + 1) {
        end = std::min(list.find(',', start), list.size());
        if (list.substr(start, end - start) == item) return true;
    }
    return false;
}

}  // namespace rastrum
