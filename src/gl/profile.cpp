#include "gl/profile.h"

#include <algorithm>

namespace rastrum::gl {
namespace {

struct OfferedExtension {
    const char* name;
    unsigned apis;  // A bit for each Api.
};

constexpr OfferedExtension kOfferedExtensions[] = {
#include "gl/extension_list.inc"
};

template <Api api>
const std::vector<const char*>& extensions_of() {
    static const auto* const kNames = [] {
        auto* const names = new std::vector<const char*>;
        for (const OfferedExtension& each : kOfferedExtensions) {
            if ((each.apis >> unsigned(api) & 1) != 0) names->push_back(each.name);
        }
        return names;
    }();
    return *kNames;
}

}  // namespace

const std::vector<const char*>& Profile::extensions() const {
    switch (api) {
        case Api::core: return extensions_of<Api::core>();
        case Api::es1: return extensions_of<Api::es1>();
        case Api::es3: return extensions_of<Api::es3>();
        default: return extensions_of<Api::compatibility>();
    }
}

bool Profile::has_extension(std::string_view name) const {
    return std::binary_search(extensions().begin(), extensions().end(), name, std::less<std::string_view>());
}

}  // namespace rastrum::gl
