#include "gl/state/attribute_stack.h"

#include <algorithm>
#include <cstring>
#include <span>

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

// Says whether that changed any. Padding is copied too, so a group that nothing has touched compares equal.
bool copy_bytes(std::span<const std::byte> from, std::span<std::byte> to) {
    if (std::memcmp(from.data(), to.data(), from.size()) == 0) return false;
    std::memcpy(to.data(), from.data(), from.size());
    return true;
}

void restore_current_values(Context& context, const SavedAttributes& saved) {
    const CurrentValues& values = saved.state.current;
    if (saved.mask & GL_CURRENT_BIT) std::copy_n(values.begin(), kMaterial0, context.current.begin());
    if ((saved.mask & GL_LIGHTING_BIT) &&
        copy_bytes(std::as_bytes(std::span(values).subspan(kMaterial0)),
                   std::as_writable_bytes(std::span(context.current).subspan(kMaterial0))))
        context.dirty.set(Dirty::vertex_uniforms);
}

// Marks in `dirty` the parts that it changes.
void copy_groups(const AttributeState& from, AttributeState& to, GLbitfield mask, DirtySet& dirty) {
    const auto copy = [&](GLbitfield group, auto member, Dirty parts = Dirty::none) {
        if ((mask & group) == 0) return;
        if (copy_bytes(std::as_bytes(std::span(&(from.*member), 1)),
                       std::as_writable_bytes(std::span(&(to.*member), 1))))
            dirty.set(parts);
    };
    using State = AttributeState;
    copy(GL_COLOR_BUFFER_BIT, &State::color, Dirty::tests | Dirty::blend | kShaderParts);
    copy(GL_CURRENT_BIT, &State::raster_position);
    copy(GL_DEPTH_BUFFER_BIT, &State::depth, Dirty::tests);
    copy(GL_EVAL_BIT, &State::grid);
    copy(GL_FOG_BIT, &State::fog, kShaderParts);
    copy(GL_HINT_BIT, &State::hints);
    copy(GL_LIGHTING_BIT, &State::lighting, kShaderParts | Dirty::raster);
    copy(GL_LINE_BIT, &State::line, Dirty::raster);
    copy(GL_LIST_BIT, &State::list_base);
    copy(GL_MULTISAMPLE_BIT, &State::multisample, Dirty::raster);
    copy(GL_POINT_BIT, &State::point, Dirty::raster | kShaderParts);
    copy(GL_POLYGON_BIT, &State::polygon, Dirty::raster | Dirty::vertex_program);
    copy(GL_POLYGON_STIPPLE_BIT, &State::polygon_stipple, Dirty::raster);
    copy(GL_SCISSOR_BIT, &State::scissor_box, Dirty::raster);
    copy(GL_STENCIL_BUFFER_BIT, &State::stencil, Dirty::tests);
    copy(GL_TEXTURE_BIT, &State::texture_units, Dirty::textures | kShaderParts);
    copy(GL_TEXTURE_BIT, &State::environments, Dirty::textures | kShaderParts);
    copy(GL_TEXTURE_BIT, &State::active_texture);
    copy(GL_TRANSFORM_BIT, &State::transform, Dirty::viewport | Dirty::raster | Dirty::vertex_uniforms);
    copy(GL_VIEWPORT_BIT, &State::viewport, Dirty::viewport);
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

void save_attributes(const Context& context, GLbitfield mask, SavedAttributes& saved) {
    saved.mask = mask;
    saved.images = save_image_state(context, mask);
    AttributeState& state = saved.state;
    DirtySet unused;
    copy_groups(context, state, mask, unused);
    state.enabled = context.enabled;
    for (int i = 0; i < kMaxTextureUnits; ++i) {
        state.texture_units[i].enabled_targets = context.texture_units[i].enabled_targets;
        state.texture_units[i].enabled_texgens = context.texture_units[i].enabled_texgens;
    }
    if (mask & (GL_CURRENT_BIT | GL_LIGHTING_BIT)) state.current = context.current;
    if (mask & GL_LIGHTING_BIT) settle_color_material(state);
}

void restore_attributes(Context& context, const SavedAttributes& saved) {
    restore_capabilities(context, saved.state.enabled, saved.mask);
    if (saved.mask & GL_ENABLE_BIT) restore_unit_enables(context, saved.state.texture_units);
    restore_current_values(context, saved);
    copy_groups(saved.state, context, saved.mask, context.dirty);
    if (saved.images) restore_image_state(context, *saved.images);
}

Error apply_push_attrib(Context& context, GLbitfield mask) {
    AttributeStacks& stacks = *context.attribute_stacks;
    if (stacks.server_depth == kMaxAttributeStackDepth) return kAttributeOverflow;
    if (stacks.server_depth == stacks.server.size()) stacks.server.emplace_back();
    save_attributes(context, mask, stacks.server[stacks.server_depth]);
    ++stacks.server_depth;
    return {};
}

Error apply_pop_attrib(Context& context) {
    AttributeStacks& stacks = *context.attribute_stacks;
    if (stacks.server_depth == 0) return kAttributeUnderflow;
    SavedAttributes& saved = stacks.server[--stacks.server_depth];
    restore_attributes(context, saved);
    saved.images = nullptr;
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
