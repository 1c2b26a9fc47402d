#include "glsl/text/language.h"

#include <utility>

#include "glsl/text/diagnostics.h"

namespace rastrum::glsl {

bool Language::has(const Since& since) const {
    if ((since.stages & mask_of(stage)) == 0 || (since.gone_in_es3 && is_es3())) return false;
    if (since.compatibility_only && !compatibility_profile && !has(Extension::arb_compatibility)) return false;
    return version >= (es ? since.es : since.desktop) || has(since.extension);
}

std::string version_name(int version, bool es) {
    return join(es ? "GLSL ES " : "GLSL ", version / 100, ".", version / 10 % 10, version % 10);
}

void append(std::string& message, const Since& since) {
    const char* separator = "";
    const auto offer = [&](std::string_view choice) { message += join(std::exchange(separator, " or "), choice); };
    if (since.desktop != kNever) offer(version_name(since.desktop, false));
    if (since.es != kNever) offer(version_name(since.es, true));
    for (const ExtensionName& row : extension_names()) {
        if (row.extension == since.extension) return offer(join("#extension ", row.name));
    }
}

std::span<const ExtensionName> extension_names() {
    static constexpr ExtensionName kNames[] = {
        {"GL_ARB_compatibility", Extension::arb_compatibility},
        {"GL_ARB_draw_buffers", Extension::arb_draw_buffers},
        {"GL_ARB_draw_instanced", Extension::arb_draw_instanced},
        {"GL_ARB_explicit_attrib_location", Extension::arb_explicit_attrib_location},
        {"GL_ARB_fragment_coord_conventions", Extension::arb_fragment_coord_conventions},
        {"GL_ARB_shader_bit_encoding", Extension::arb_shader_bit_encoding},
        {"GL_ARB_shader_texture_lod", Extension::arb_shader_texture_lod},
        {"GL_ARB_shading_language_packing", Extension::arb_shading_language_packing},
        {"GL_ARB_texture_multisample", Extension::arb_texture_multisample},
        {"GL_ARB_texture_rectangle", Extension::arb_texture_rectangle},
        {"GL_ARB_uniform_buffer_object", Extension::arb_uniform_buffer_object},
        {"GL_EXT_blend_func_extended", Extension::ext_blend_func_extended, true},
        {"GL_EXT_draw_buffers", Extension::arb_draw_buffers, true},
        {"GL_EXT_draw_instanced", Extension::ext_draw_instanced},
        {"GL_EXT_draw_instanced", Extension::ext_draw_instanced, true},
        {"GL_EXT_frag_depth", Extension::ext_frag_depth, true},
        {"GL_EXT_texture_array", Extension::ext_texture_array},
        {"GL_OES_standard_derivatives", Extension::oes_standard_derivatives, true},
    };
    return kNames;
}

}  // namespace rastrum::glsl
