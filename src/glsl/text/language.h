// Which dialect a shader is written in.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "glsl/options.h"
#include "glsl/types.h"

namespace rastrum::glsl {

inline constexpr uint16_t kNever = 0xffff;
inline constexpr StageMask kAllStages = (1U << kStageCount) - 1;
inline constexpr StageMask kVertexStage = mask_of(Stage::vertex);
inline constexpr StageMask kGeometryStage = mask_of(Stage::geometry);
inline constexpr StageMask kFragmentStage = mask_of(Stage::fragment);

// Where a feature exists: from these versions on, or with the extension.
struct Since {
    uint16_t desktop = kNever;
    uint16_t es = kNever;
    Extension extension = Extension::none;
    StageMask stages = kAllStages;
    bool compatibility_only = false;
    bool gone_in_es3 = false;

    constexpr Since in(StageMask only) const { return {desktop, es, extension, only, compatibility_only, gone_in_es3}; }
};

inline constexpr Since kAlways{110, 100};
inline constexpr Since kDesktop{110};
inline constexpr Since kSince120{120, 300};
inline constexpr Since kSince130{130, 300};
inline constexpr Since kCompatibility{.desktop = 110, .compatibility_only = true};
inline constexpr Since kUntilEs3{.desktop = 110, .es = 100, .gone_in_es3 = true};

struct Language {
    Stage stage = Stage::vertex;
    int version = 0;  // 0 until the first token or directive has been read.
    bool es = false;
    bool compatibility_profile = false;
    ExtensionMask extensions = 0;
    bool all_invariant = false;  // By #pragma.

    bool has(Extension extension) const { return (extensions & mask_of(extension)) != 0; }
    bool has(const Since& since) const;
    bool is_es3() const { return es && version >= 300; }
    // Whether a value changes its type without being asked to.
    bool converts(const Type& from, const Type& to) const {
        return from.is_integer() && from.with_base(Base::float32) == to && !es && version >= 120;
    }
};

// Such as "GLSL 1.30 or GLSL ES 3.00".
void append(std::string& message, const Since& since);
std::string version_name(int version, bool es);

struct ExtensionName {
    std::string_view name;
    Extension extension;
    bool es = false;  // It belongs to GLSL ES 1.00, and otherwise to desktop GLSL.
};

// Those that #extension can name.
std::span<const ExtensionName> extension_names();

}  // namespace rastrum::glsl
