#pragma once

#include <span>

#include "cli/render/request.h"
#include "cli/render/value.h"

namespace rastrum::cli {

struct Option {
    const char* name;
    const char* value;  // as the help shows it; null for an option that takes none
    const char* help;
    void (*apply)(Request& request, const Value& value);
    char letter = 0;
};

struct OptionGroup {
    const char* title;
    std::span<const Option> options;
};

std::span<const OptionGroup> option_groups();

}  // namespace rastrum::cli
