// What the generated entry points are made from.
#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <string_view>

#include "base/float_environment.h"
#include "gl/context.h"
#include "gl/embedding.h"
#include "gl/program/uniform_values.h"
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

// A look-up needs no floating-point environment, and asking for that takes longer than the rest of a glColor.
inline constexpr auto kNormalizedBytes = [] {
    std::array<float, 256> table{};
    for (size_t i = 0; i < table.size(); ++i) table[i] = normalize(GLubyte(i));
    return table;
}();
inline float normalize(GLubyte value) { return kNormalizedBytes[value]; }

inline double widen(GLfloat value) { return value; }
inline double widen(GLfixed value) { return value / kFixedOne; }

template <class Wide, size_t size, class Narrow>
std::array<Wide, size> widen(const Narrow* values) {
    std::array<Wide, size> wide{};
    for (size_t i = 0; values && i < size; ++i) wide[i] = Wide(widen(values[i]));
    return wide;
}

// The word of a command such as glVertexAttribP4ui. Nothing, and an error, if the type is not a packed one.
inline std::optional<Vec4> unpack_attribute(Context& context, const char* command, GLenum type, bool normalized,
                                            GLuint word) {
    const bool is_signed = type == GL_INT_2_10_10_10_REV;
    if (!is_signed && type != GL_UNSIGNED_INT_2_10_10_10_REV) {
        context.command = command;
        report(context, {GL_INVALID_ENUM, "type must be INT_2_10_10_10_REV or UNSIGNED_INT_2_10_10_10_REV"});
        return std::nullopt;
    }
    const auto field = [&](int first, int bits) {
        const GLuint high = word << (32 - first - bits);
        const auto value = float(is_signed ? GLint(high) >> (32 - bits) : GLint(high >> (32 - bits)));
        return normalized ? (is_signed ? 2 * value + 1 : value) / float((1 << bits) - 1) : value;
    };
    return Vec4{field(0, 10), field(10, 10), field(20, 10), field(30, 2)};
}

}  // namespace rastrum::gl
