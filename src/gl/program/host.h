// Connects the application's shaders to the engine, and adds the steps that depend on OpenGL's state.
#pragma once

#include <memory>

#include "gl/program/stage.h"

namespace rastrum::gl {

// Where the engine keeps an output of the stages before rasterising.
engine::CapturedWord output_place(const glsl::Port& port);

// Where StageProgram::uniforms start, in Vec4s.
inline size_t state_offset(const StageSource& source) { return source.value_words / 4 + 1; }

// For a vertex or a geometry shader, and for a fragment shader.
StageProgram make_vertex_variant(const std::shared_ptr<const StageSource>& source, const VariantKey& key);
StageProgram make_fragment_variant(const std::shared_ptr<const StageSource>& source, const VariantKey& key);

bool has_port(std::span<const glsl::Port> ports, glsl::Semantic semantic);
// Whether it is a varying that fixed function knows, in one of `count` slots from `first`.
bool is_fixed_varying(const StageSource& source, const glsl::Port& port, int first, int count);

// The part that all stages share.
class StageHost : public glsl::Host {
public:
    StageHost(const StageSource& source, const VariantKey& key, UniformLayout layout, stages::Invocation& invocation)
        : source_(source), key_(key), invocation_(invocation), layout_(std::move(layout)) {}

    ir::Ptr uniforms() override { return invocation_.uniforms(); }
    ir::Ptr uniform_block(int index) override;
    ir::Vec4 texture(const glsl::TextureRequest& request) override;

    // Each belongs to one stage, and the compiler refuses it in the others.
    void discard_if(ir::Bool) override {}
    void emit_vertex() override {}
    void end_primitive() override {}

protected:
    UniformReader state() { return {uniforms() + state_offset(source_) * sizeof(Vec4), layout_}; }
    const StageSource& source() const { return source_; }
    const VariantKey& key() const { return key_; }

private:
    const StageSource& source_;
    const VariantKey& key_;
    stages::Invocation& invocation_;
    UniformLayout layout_;
};

}  // namespace rastrum::gl
