// What the generated entry points are made from.
#pragma once

#include <algorithm>
#include <span>
#include <string_view>

#include "base/float_environment.h"
#include "gl/context.h"
#include "gl/embedding.h"
#include "gl/values.h"

namespace rastrum::gl {

struct NamedEntryPoint {
    const char* name;
    EntryPoint function;
};

inline EntryPoint find_sorted(std::span<const NamedEntryPoint> entries, std::string_view name) {
    const auto is_before = [](const NamedEntryPoint& entry, std::string_view key) { return entry.name < key; };
    const auto found = std::lower_bound(entries.begin(), entries.end(), name, is_before);
    return found != entries.end() && found->name == name ? found->function : nullptr;
}

}  // namespace rastrum::gl
