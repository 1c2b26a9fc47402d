// One stage of the pipeline: what it runs, and what the renderer has been given for it.
#pragma once

#include <array>
#include <memory>
#include <vector>

#include "gl/program/stage.h"

namespace rastrum::gl {

class BoundStage {
public:
    explicit BoundStage(glsl::Stage which) : which_(which) {}

    // Null means fixed function, or no geometry shader. A change marks all that depends on it dirty.
    void set_shader(Context& context, std::shared_ptr<ShaderStage> shader);
    ShaderStage* shader() const { return shader_.get(); }

    // `index` counts from the stage's first slot.
    void set_texture(Context& context, int index, const std::shared_ptr<const engine::Texture>& texture);
    void update_shader_textures(Context& context);

    // The shader's code for this state and those textures.
    std::shared_ptr<const StageProgram> variant(VariantKey key) const;

    void update_uniforms(Context& context);
    // Some of what a shader reads changes with no dirty bit, and must be compared at each draw.
    bool needs_watching() const { return reads_materials_ || (shader_ && !shader_->blocks.empty()); }
    void update_watched(Context& context);

    // For when something else has set the renderer's programs and uniforms.
    void forget(Context& context);

    std::shared_ptr<const StageProgram> program;

private:
    // The renderer holds the buffer, so an equal pointer means the same one.
    struct KnownBlock {
        bool operator==(const KnownBlock&) const = default;

        const Memory* buffer = nullptr;
        size_t offset = 0, size = 0;
    };

    void update_fixed_uniforms(Context& context, bool only_transforms);
    void update_shader_uniforms(Context& context);
    void give_uniforms(Context& context);

    glsl::Stage which_;
    std::shared_ptr<ShaderStage> shader_;
    bool reads_materials_ = false;
    uint16_t alpha_shadows_ = 0;
    std::vector<Vec4> given_, scratch_;  // `given_` is what the renderer has, or empty.
    std::array<const engine::Texture*, kStageSlots> textures_{};
    std::array<KnownBlock, kStageSlots> blocks_;
};

}  // namespace rastrum::gl
