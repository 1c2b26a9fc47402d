#include "gl/profile.h"

#include <algorithm>

#include "gl/api.h"

namespace rastrum::gl {
namespace {

struct OfferedExtension {
    const char* name;
    unsigned apis;  // A bit for each Api.
};

constexpr OfferedExtension kOfferedExtensions[] = {
#include "gl/extension_list.inc"
};

#include "gl/enumerant_lists.inc"

// The core profile has lost these, but programs still ask for them and other drivers answer.
bool is_tolerated_in_core(GLenum name) {
    return (name >= GL_RED_BITS && name <= GL_STENCIL_BITS) || name == GL_ALIASED_POINT_SIZE_RANGE ||
           name == GL_MAX_VARYING_COMPONENTS;
}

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

bool Profile::defines(unsigned value) const {
    switch (api) {
        case Api::core: return std::ranges::binary_search(kCoreEnumerants, value) || is_tolerated_in_core(value);
        case Api::es1: return std::ranges::binary_search(kEs1Enumerants, value);
        // Programs ask for that limit without checking for its extension, and other drivers answer.
        case Api::es3: return std::ranges::binary_search(kEs3Enumerants, value) || value == GL_MAX_CLIP_DISTANCES;
        default: return true;
    }
}

bool Profile::has_extension(std::string_view name) const {
    return std::binary_search(extensions().begin(), extensions().end(), name, std::less<std::string_view>());
}

}  // namespace rastrum::gl
