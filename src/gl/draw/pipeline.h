// Keeps the renderer's state equal to the context's, at the least cost for each draw.
#pragma once

#include <array>
#include <memory>

#include "engine/renderer.h"
#include "gl/dirty.h"
#include "gl/draw/bound_stage.h"
#include "gl/error.h"
#include "gl/fixed/pixel_rectangle.h"
#include "gl/fixed/programs.h"

namespace rastrum::gl {

// An engine::VertexInput that owns nothing, and so is cheap to make and compare.
struct InputView {
    Format format;
    const std::shared_ptr<Memory>* buffer = nullptr;
    uintptr_t address = 0;
    uint32_t stride = 0, divisor = 0;
};

class Pipeline {
public:
    // Readies the renderer for primitives. If they cannot be drawn, reports why and returns false.
    bool prepare(Context& context);
    void prepare_trace(Context& context);
    // Leaves the viewport and the textures of colour and depth to the caller.
    void prepare_pixel_rectangle(Context& context, const PixelRectangle& rectangle, const FramebufferInfo& framebuffer);

    // For a draw with programs of its own. The next `prepare` gives the renderer all but the sample counter again.
    void lend_renderer(Context& context);

    // What follows holds from one `prepare` to the next.
    AttributeMask inputs() const { return vertex_.program->attributes; }
    bool has_vertex_shader() const { return vertex_.shader() != nullptr; }
    bool reads_vertex_id() const;
    const FramebufferInfo& framebuffer() const { return framebuffer_; }
    // Whether a draw may write buffers before it has read its own.
    bool may_capture() const { return observes_primitives_; }
    // Whether the result would change if strips, loops and polygons were split into lines and triangles.
    bool needs_whole_primitives() const { return needs_whole_primitives_ || needs_separate_draws(); }
    // Whether it would change if primitives of two glBegins shared a draw, or waited for one.
    bool needs_separate_draws() const { return observes_primitives_ || numbers_primitives_; }

    void set_input(engine::Renderer& renderer, int attribute, const InputView& input);
    void set_constant_input(engine::Renderer& renderer, int attribute, const Vec4& value);

    // Renders, selects or feeds back, as the render mode says. It sets which vertex of `call` provokes.
    void draw(Context& context, engine::Renderer& renderer, engine::DrawCall& call) const;

private:
    // What the renderer was last given. It holds the buffer, so an equal pointer means the same one.
    struct KnownInput {
        Format format;
        const Memory* buffer = nullptr;
        uintptr_t address = 0;
        uint32_t stride = 0, divisor = 0;
        Vec4 constant{0, 0, 0, 1};
    };

    void update(Context& context, Purpose purpose, const FramebufferInfo& framebuffer, const PixelRectangle* rectangle,
                bool skips_geometry);
    void update_fixed_state(Context& context, int samples);
    void choose_shaders(Context& context, bool skips_geometry);
    void update_textures(Context& context);
    void update_programs(Context& context, const PixelRectangle* rectangle);
    std::shared_ptr<const StageProgram> choose_fixed_fragment(Context& context, const PixelRectangle* rectangle);
    std::shared_ptr<const StageProgram> choose_fixed_vertex(Context& context, const VaryingMasks& outputs);
    bool check_shaders(Context& context);
    std::array<BoundStage*, 3> stages() { return {&vertex_, &geometry_, &fragment_}; }

    Purpose purpose_ = Purpose::primitives;
    FramebufferInfo framebuffer_;
    bool needs_whole_primitives_ = false, is_all_fixed_ = true;
    Error missing_program_;
    bool observes_primitives_ = false, numbers_primitives_ = false, first_vertex_provokes_ = false, discards_ = false;
    UnitTextures textures_;  // Of fixed function.
    BoundStage vertex_{glsl::Stage::vertex}, geometry_{glsl::Stage::geometry}, fragment_{glsl::Stage::fragment};
    // The last that fixed function used.
    std::shared_ptr<const FixedVertexProgram> fixed_vertex_;
    std::shared_ptr<const FixedFragmentProgram> fixed_fragment_;
    std::array<KnownInput, kArrayCount> inputs_;
};

}  // namespace rastrum::gl
