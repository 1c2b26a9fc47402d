#include "gl/state/attribute_stack.h"

#include <algorithm>

#include "gl/context.h"
#include "gl/fixed/lighting.h"

namespace rastrum::gl {
namespace {

constexpr Error kAttributeOverflow{GL_STACK_OVERFLOW, "the attribute stack is full"};
constexpr Error kAttributeUnderflow{GL_STACK_UNDERFLOW, "the attribute stack is empty"};
constexpr Dirty kShaderParts = Dirty::programs | Dirty::vertex_uniforms | Dirty::fragment_uniforms;

void restore_unit_enables(Context& context, const TextureUnits& saved) {
    for (int i = 0; i < kMaxTextureUnits; ++i) {
        TextureUnit& unit = context.texture_units[i];
        context.dirty.assign(unit.enabled_targets, saved[i].enabled_targets, Dirty::textures);
        context.dirty.assign(unit.enabled_texgens, saved[i].enabled_texgens, Dirty::programs);
    }
}

void restore_current_values(Context& context, const SavedAttributes& saved) {
    const CurrentValues& values = saved.state.current;
    if (saved.mask & GL_CURRENT_BIT) std::copy_n(values.begin(), kMaterial0, context.current.begin());
    if (saved.mask & GL_LIGHTING_BIT) {
        std::copy(values.begin() + kMaterial0, values.end(), context.current.begin() + kMaterial0);
    }
}

void restore_groups(Context& context, const SavedAttributes& saved) {
    const auto restore = [&](GLbitfield group, auto member, Dirty parts = Dirty::none) {
        if ((saved.mask & group) == 0) return;
        context.*member = saved.state.*member;
        context.dirty.set(parts);
    };
    using State = AttributeState;
    restore(GL_COLOR_BUFFER_BIT, &State::color, Dirty::tests | Dirty::blend | kShaderParts);
    restore(GL_CURRENT_BIT, &State::raster_position);
    restore(GL_DEPTH_BUFFER_BIT, &State::depth, Dirty::tests);
    restore(GL_EVAL_BIT, &State::grid);
    restore(GL_FOG_BIT, &State::fog, kShaderParts);
    restore(GL_HINT_BIT, &State::hints);
    restore(GL_LIGHTING_BIT, &State::lighting, kShaderParts | Dirty::raster);
    restore(GL_LINE_BIT, &State::line, Dirty::raster);
    restore(GL_LIST_BIT, &State::list_base);
    restore(GL_MULTISAMPLE_BIT, &State::multisample, Dirty::raster);
    restore(GL_POINT_BIT, &State::point, Dirty::raster | kShaderParts);
    restore(GL_POLYGON_BIT, &State::polygon, Dirty::raster | Dirty::vertex_program);
    restore(GL_POLYGON_STIPPLE_BIT, &State::polygon_stipple, Dirty::raster);
    restore(GL_SCISSOR_BIT, &State::scissor_box, Dirty::raster);
    restore(GL_STENCIL_BUFFER_BIT, &State::stencil, Dirty::tests);
    restore(GL_TEXTURE_BIT, &State::texture_units, Dirty::textures | kShaderParts);
    restore(GL_TEXTURE_BIT, &State::active_texture);
    restore(GL_TRANSFORM_BIT, &State::transform, Dirty::viewport | Dirty::raster | Dirty::vertex_uniforms);
    restore(GL_VIEWPORT_BIT, &State::viewport, Dirty::viewport);
}

// A buffer that was deleted since the push is not bound again, though arrays that pointed into it still do.
std::shared_ptr<Buffer> unless_deleted(const Context& context, const std::shared_ptr<Buffer>& buffer) {
    return buffer && context.shared->buffers.find(buffer->name) == buffer ? buffer : nullptr;
}

// Nor is a deleted vertex array object.
void restore_arrays(Context& context, const SavedClientAttributes& saved) {
    VertexArrays& arrays = context.arrays;
    if (saved.object != arrays.initial && arrays.objects.find(saved.object->name) != saved.object) return;
    static_cast<ArrayControls&>(arrays) = saved.controls;
    arrays.bound = saved.object;
    *arrays.bound = saved.contents;
    arrays.bound->elements = unless_deleted(context, saved.contents.elements);
    context.buffers.array = unless_deleted(context, saved.array_buffer);
}

}  // namespace

SavedAttributes save_attributes(const Context& context, GLbitfield mask) {
    SavedAttributes saved{mask, static_cast<const AttributeState&>(context), save_image_state(context, mask)};
    settle_color_material(saved.state);
    return saved;
}

void restore_attributes(Context& context, const SavedAttributes& saved) {
    restore_capabilities(context, saved.state.enabled, saved.mask);
    if (saved.mask & GL_ENABLE_BIT) restore_unit_enables(context, saved.state.texture_units);
    restore_current_values(context, saved);
    restore_groups(context, saved);
    if (saved.images) restore_image_state(context, *saved.images);
}

Error apply_push_attrib(Context& context, GLbitfield mask) {
    std::vector<SavedAttributes>& stack = context.attribute_stacks->server;
    if (stack.size() == kMaxAttributeStackDepth) return kAttributeOverflow;
    stack.push_back(save_attributes(context, mask));
    return {};
}

Error apply_pop_attrib(Context& context) {
    std::vector<SavedAttributes>& stack = context.attribute_stacks->server;
    if (stack.empty()) return kAttributeUnderflow;
    restore_attributes(context, stack.back());
    stack.pop_back();
    return {};
}

Error apply_push_client_attrib(Context& context, GLbitfield mask) {
    std::vector<SavedClientAttributes>& stack = context.attribute_stacks->client;
    if (stack.size() == kMaxAttributeStackDepth) return kAttributeOverflow;
    stack.push_back({mask, context.arrays, context.arrays.bound, *context.arrays.bound, context.buffers.array,
                     context.buffers.pixel_pack, context.buffers.pixel_unpack, context.images.pack,
                     context.images.unpack});
    return {};
}

Error apply_pop_client_attrib(Context& context) {
    std::vector<SavedClientAttributes>& stack = context.attribute_stacks->client;
    if (stack.empty()) return kAttributeUnderflow;
    const SavedClientAttributes& saved = stack.back();
    if (saved.mask & GL_CLIENT_VERTEX_ARRAY_BIT) restore_arrays(context, saved);
    if (saved.mask & GL_CLIENT_PIXEL_STORE_BIT) {
        context.images.pack = saved.pack;
        context.images.unpack = saved.unpack;
        context.buffers.pixel_pack = unless_deleted(context, saved.pack_buffer);
        context.buffers.pixel_unpack = unless_deleted(context, saved.unpack_buffer);
    }
    stack.pop_back();
    return {};
}

}  // namespace rastrum::gl
