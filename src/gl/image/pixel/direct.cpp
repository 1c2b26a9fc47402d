#include "gl/image/pixel/direct.h"

#include <algorithm>

#include "engine/record/stages.h"
#include "gl/context.h"
#include "gl/draw/queries.h"
#include "gl/image/format/internal_format.h"
#include "gl/image/framebuffer/framebuffer.h"

namespace rastrum::gl {

engine::Surface plain_color_target(Context& context) {
    const auto& colors = bound_buffers(context, Role::draw).surfaces.colors;
    const bool is_alone = std::none_of(colors.begin() + 1, colors.end(), [](auto& other) { return bool(other); });
    const bool is_plain =
        colors[0] && colors[0].image->samples() == 1 &&
        holds_unorm_bytes(engine::as_written(colors[0].format(), context.enabled[Capability::framebuffer_srgb]));
    return is_alone && is_plain && context.color.write_masks[0] == 0xf ? colors[0] : engine::Surface{};
}

engine::Surface target_of_untouched_fragments(Context& context) {
    using enum Capability;
    for (const Capability step :
         {fragment_program, color_sum, fog, alpha_test, stencil_test, depth_test, blend0, color_logic_op}) {
        if (context.enabled[step]) return {};
    }
    const bool is_textured = std::any_of(context.texture_units.begin(), context.texture_units.end(),
                                         [](const TextureUnit& unit) { return unit.enabled_targets != 0; });
    const bool adds_specular = context.lighting.color_control == GL_SEPARATE_SPECULAR_COLOR;
    const bool is_touched = is_textured || adds_specular || context.programs.executable ||
                            context.queries->active[Queries::kSamples] || context.discards_fragments();
    return is_touched ? engine::Surface{} : plain_color_target(context);
}

}  // namespace rastrum::gl
