#include "gl/draw/bound_stage.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "gl/context.h"
#include "gl/program/host.h"
#include "gl/program/state_uniforms.h"

namespace rastrum::gl {
namespace {

constexpr Dirty kStateParts = Dirty::vertex_uniforms | Dirty::fragment_uniforms | Dirty::transform | Dirty::viewport;

engine::Stage engine_stage(glsl::Stage stage) {
    if (stage == glsl::Stage::vertex) return engine::Stage::vertex;
    return stage == glsl::Stage::fragment ? engine::Stage::fragment : engine::Stage::geometry;
}

TextureTarget sampled_target(const glsl::SamplerType& type) {
    using enum TextureTarget;
    switch (type.shape) {
        case glsl::TextureShape::line: return type.arrayed ? array_1d : texture_1d;
        case glsl::TextureShape::volume: return texture_3d;
        case glsl::TextureShape::cube: return cube_map;
        case glsl::TextureShape::rectangle: return rectangle;
        case glsl::TextureShape::buffer: return buffer;
        case glsl::TextureShape::multisample: return type.arrayed ? multisample_array : multisample;
        default: return type.arrayed ? array_2d : texture_2d;
    }
}

}  // namespace

void BoundStage::set_shader(Context& context, std::shared_ptr<ShaderStage> shader) {
    if (shader == shader_) return;
    context.dirty.set(kProgramParts);
    if (!shader) {
        for (int i = 0; i < kStageSlots; ++i) set_texture(context, i, nullptr);
    }
    reads_materials_ =
        shader && std::any_of(shader->state.begin(), shader->state.end(),
                              [](const glsl::StateUniform& each) { return changes_unnoticed(each.state); });
    shader_ = std::move(shader);
}

void BoundStage::forget(Context& context) {
    set_shader(context, nullptr);
    program = nullptr;
    given_.clear();
}

void BoundStage::set_texture(Context& context, int index, const std::shared_ptr<const engine::Texture>& texture) {
    if (texture.get() == textures_[index]) return;
    context.renderer().set_texture(first_slot(which_) + index, texture);
    textures_[index] = texture.get();
}

void BoundStage::update_shader_textures(Context& context) {
    if (!shader_) return;
    uint16_t alpha_shadows = 0;
    for (const auto& [index, type, unit] : shader_->samplers) {
        const CompleteTexture found = complete_texture(context, unit, sampled_target(type));
        set_texture(context, index, found.texture);
        if (type.shadow && found.base == BaseFormat::alpha && shader_->source().shadows_are_scalar)
            alpha_shadows |= bit(index);
    }
    context.dirty.assign(alpha_shadows_, alpha_shadows, Dirty::programs);
}

std::shared_ptr<const StageProgram> BoundStage::variant(VariantKey key) const {
    key.alpha_shadows = alpha_shadows_;
    return shader_->variant(key);
}

void BoundStage::update_uniforms(Context& context) {
    const DirtySet& dirty = context.dirty;
    const Dirty own = which_ == glsl::Stage::fragment ? Dirty::fragment_uniforms : Dirty::vertex_uniforms;
    if (!shader_) {
        if (!dirty.has(which_ == glsl::Stage::vertex ? own | Dirty::transform : own) || !program) return;
        update_fixed_uniforms(context, !dirty.has(own));
    } else if (!shader_->state.empty() || program->uniforms.size() != 0) {
        if (dirty.has(kStateParts)) update_shader_uniforms(context);
    } else if (dirty.has(own)) {
        given_.clear();
        context.renderer().set_uniforms(engine_stage(which_), std::as_bytes(shader_->values));
    }
}

void BoundStage::update_fixed_uniforms(Context& context, bool only_transforms) {
    const UniformLayout& layout = program->uniforms;
    const bool resized = given_.size() != layout.size();
    given_.resize(layout.size());
    if (layout.write(context, given_, only_transforms && !resized) || resized) give_uniforms(context);
}

void BoundStage::update_shader_uniforms(Context& context) {
    const size_t own_size = state_offset(shader_->source());
    scratch_.resize(own_size + program->uniforms.size());
    const std::span storage = std::as_writable_bytes(std::span(scratch_));
    std::memcpy(storage.data(), shader_->values.data(), shader_->values.size_bytes());
    for (const glsl::StateUniform& uniform : shader_->state) write_state_uniform(context, which_, uniform, storage);
    program->uniforms.write(context, std::span(scratch_).subspan(own_size), false);
    if (given_.size() == scratch_.size() && std::memcmp(given_.data(), storage.data(), storage.size()) == 0) return;
    given_.swap(scratch_);
    give_uniforms(context);
}

// If the renderer fails to take them, they are not kept as given.
void BoundStage::give_uniforms(Context& context) {
    std::vector<Vec4> block = std::exchange(given_, {});
    context.renderer().set_uniforms(engine_stage(which_), std::as_bytes(std::span(block)));
    given_ = std::move(block);
}

void BoundStage::update_watched(Context& context) {
    if (reads_materials_) update_shader_uniforms(context);
    for (size_t i = 0; shader_ && i < shader_->blocks.size(); ++i) {
        const BlockUse& use = shader_->blocks[i];
        const BufferRange& binding = context.buffers.uniform_ranges[use.binding];
        const KnownBlock block{binding.buffer ? binding.buffer->memory.get() : nullptr, binding.offset, use.size};
        if (block == blocks_[i]) continue;
        context.renderer().set_uniform_block(first_slot(which_) + int(i),
                                             block.buffer ? binding.buffer->memory : nullptr, block.offset, block.size);
        blocks_[i] = block;
    }
}

}  // namespace rastrum::gl
