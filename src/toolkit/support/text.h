#pragma once

#include <string>
#include <string_view>

namespace rastrum::detail {

// ASCII only, whatever the locale.
inline std::string lower_case(std::string_view text) {
    std::string result(text);
    for (char& letter : result)
        if (letter >= 'A' && letter <= 'Z') letter = char(letter - 'A' + 'a');
    return result;
}

}  // namespace rastrum::detail
