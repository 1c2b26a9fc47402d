#include "gl/draw/pipeline.h"

#include <bit>
#include <utility>

#include "gl/context.h"
#include "gl/draw/engine_state.h"
#include "gl/draw/render_mode.h"
#include "gl/draw/transform_feedback.h"
#include "gl/program/assembly/assembly_state.h"
#include "gl/program/executable.h"
#include "gl/program/host.h"
#include "gl/program/variant_keys.h"

namespace rastrum::gl {
namespace {

template <class Program, class Key>
void choose_program(std::shared_ptr<const Program>& program, const Key& key) {
    if (!program || !same_key(program->key, key)) program = find_program(key);
}

bool reads_input(const ShaderStage* stage, glsl::Semantic semantic) {
    return stage && has_port(stage->source().inputs, semantic);
}

}  // namespace

bool Pipeline::prepare(Context& context) {
    const FramebufferInfo* const framebuffer = apply_draw_framebuffer(context);
    if (!framebuffer) return check(context, {GL_INVALID_FRAMEBUFFER_OPERATION, "the draw framebuffer is incomplete"});
    const Purpose purpose = context.render_mode->mode == GL_RENDER ? Purpose::primitives : Purpose::trace;
    if (purpose != purpose_ || context.dirty.has(Dirty::all)) update(context, purpose, *framebuffer, nullptr, false);
    return is_all_fixed_ || check_shaders(context);
}

// The raster position is a vertex and no primitive, so it skips any geometry shader.
void Pipeline::prepare_trace(Context& context) {
    const bool has_geometry = context.programs.interface && context.programs.interface->has_geometry;
    if (has_geometry) context.dirty.set(Dirty::programs);
    update(context, Purpose::trace, framebuffer_, nullptr, true);
    if (has_geometry) context.dirty.set(Dirty::programs);
    vertex_.update_watched(context);
}

void Pipeline::prepare_pixel_rectangle(Context& context, const PixelRectangle& rectangle,
                                       const FramebufferInfo& framebuffer) {
    context.dirty.set(Dirty::fragment_program | Dirty::fragment_uniforms);
    update(context, Purpose::pixel_rectangle, framebuffer, &rectangle, true);
    fragment_.update_watched(context);
    // It borrows a slot of the geometry stage, and stays there for the next letter of a text.
    geometry_.set_texture(context, kRectangleCoverage - first_slot(glsl::Stage::geometry), rectangle.coverage);
}

void Pipeline::lend_renderer(Context& context) {
    context.renderer();  // A waiting batch needs the programs.
    context.dirty.set(Dirty::all);
    for (BoundStage* stage : stages()) stage->forget(context);
}

bool Pipeline::check_shaders(Context& context) {
    if (missing_program_) return check(context, missing_program_);
    const Executable* const executable = context.programs.executable.get();
    if (executable && executable->samplers_conflict) return check(context, kSamplerConflictError);
    for (BoundStage* stage : stages()) {
        if (stage->needs_watching()) stage->update_watched(context);
    }
    return true;
}

// The dirty bits are cleared last, so that after std::bad_alloc the next draw tries again.
void Pipeline::update(Context& context, Purpose purpose, const FramebufferInfo& framebuffer,
                      const PixelRectangle* rectangle, bool skips_geometry) {
    DirtySet& dirty = context.dirty;
    if (purpose_ != purpose || dirty.has(Dirty::framebuffer) || framebuffer_ != framebuffer) {
        context.renderer();  // A waiting batch has the old purpose.
        if (framebuffer_.has_float_color != framebuffer.has_float_color) dirty.set(Dirty::all);  // For clamping.
        purpose_ = purpose;
        if (framebuffer_.first_is_doubled != framebuffer.first_is_doubled) dirty.set(Dirty::blend);
        framebuffer_ = framebuffer;
        dirty.set(Dirty::viewport | Dirty::raster | Dirty::programs);
    }
    if (dirty.has(Dirty::viewport | Dirty::raster | Dirty::tests | Dirty::blend)) {
        update_fixed_state(context, framebuffer.samples);
    }
    if (dirty.has(Dirty::programs)) choose_shaders(context, skips_geometry);
    if (dirty.has(Dirty::textures)) update_textures(context);
    if (dirty.has(Dirty::programs)) update_programs(context, rectangle);
    for (BoundStage* stage : stages()) stage->update_uniforms(context);
    dirty.clear(Dirty::all);
}

void Pipeline::update_fixed_state(Context& context, int samples) {
    engine::Renderer& renderer = context.renderer();
    const DirtySet& dirty = context.dirty;
    if (dirty.has(Dirty::viewport)) renderer.set_viewport(engine_viewport(context));
    if (dirty.has(Dirty::tests)) renderer.set_tests(engine_tests(context));
    if (dirty.has(Dirty::blend)) {
        engine::BlendState blend = engine_blend(context);
        if (framebuffer_.first_is_doubled) blend.targets[1] = blend.targets[0];
        renderer.set_blend(blend);
    }
    if (!dirty.has(Dirty::raster)) return;
    const engine::RasterState raster = purpose_ == Purpose::pixel_rectangle ? engine_fragment_raster(context, samples)
                                                                            : engine_raster(context, samples);
    renderer.set_raster(raster);
    first_vertex_provokes_ = context.lighting.provoking_vertex == GL_FIRST_VERTEX_CONVENTION;
    observes_primitives_ = !context.condition_fails && observes_primitives(context);
    discards_ = context.discards_fragments();
    needs_whole_primitives_ = purpose_ == Purpose::trace || raster.front.mode != engine::PolygonMode::fill ||
                              raster.back.mode != engine::PolygonMode::fill || raster.line_stipple != 0xffff ||
                              raster.smooth_polygons || first_vertex_provokes_;
}

void Pipeline::choose_shaders(Context& context, bool skips_geometry) {
    auto [vertex, geometry, fragment] = active_stages(context);
    if (purpose_ == Purpose::pixel_rectangle) vertex = nullptr;
    if (skips_geometry) geometry = nullptr;
    if (purpose_ == Purpose::trace) fragment = nullptr;
    missing_program_ = check_assembly_loaded(context, glsl::Stage::vertex);
    if (!missing_program_) missing_program_ = check_assembly_loaded(context, glsl::Stage::fragment);
    is_all_fixed_ = !vertex && !fragment && !missing_program_;
    numbers_primitives_ = geometry || reads_input(fragment.get(), glsl::Semantic::primitive_id);
    vertex_.set_shader(context, std::move(vertex));
    geometry_.set_shader(context, std::move(geometry));
    fragment_.set_shader(context, std::move(fragment));
}

void Pipeline::update_textures(Context& context) {
    for (BoundStage* stage : stages()) stage->update_shader_textures(context);
    if (fragment_.shader()) return;
    context.dirty.set(Dirty::fragment_program);
    for (int i = 0; i < kMaxTextureUnits; ++i) {
        const TextureUnit& unit = context.texture_units[i];
        CompleteTexture found;
        if (unit.enabled_targets != 0) {
            found = complete_texture(context, i, TextureTarget(std::bit_width(unit.enabled_targets) - 1));
        }
        fragment_.set_texture(context, i, found.texture);
        textures_[i] = std::move(found);
    }
}

std::shared_ptr<const StageProgram> Pipeline::choose_fixed_fragment(Context& context, const PixelRectangle* rectangle) {
    // Which side's colours it takes after a shader is a switch of the vertex stage.
    if (context.dirty.has(Dirty::fragment_program) || vertex_.shader()) {
        FragmentKey key = make_fragment_key(context, purpose_, textures_, framebuffer_, vertex_.shader() != nullptr);
        if (rectangle) note_rectangle(key, *rectangle);
        choose_program(fixed_fragment_, key);
    }
    return fixed_fragment_;
}

std::shared_ptr<const StageProgram> Pipeline::choose_fixed_vertex(Context& context, const VaryingMasks& outputs) {
    if (context.dirty.has(Dirty::vertex_program))
        choose_program(fixed_vertex_, make_vertex_key(context, purpose_, framebuffer_, outputs));
    return fixed_vertex_;
}

void Pipeline::update_programs(Context& context, const PixelRectangle* rectangle) {
    DirtySet& dirty = context.dirty;
    const bool has_vertex_shader = vertex_.shader() != nullptr;
    auto fragment = fragment_.shader()
                        ? fragment_.variant(fragment_variant_key(context, framebuffer_, has_vertex_shader, rectangle))
                        : choose_fixed_fragment(context, rectangle);
    if (fragment != fragment_.program) dirty.set(Dirty::vertex_program | Dirty::fragment_uniforms);
    const VariantKey key = has_vertex_shader ? vertex_variant_key(context, framebuffer_) : VariantKey{};
    auto vertex = has_vertex_shader ? vertex_.variant(key) : choose_fixed_vertex(context, fragment->varyings);
    auto geometry = geometry_.shader() ? geometry_.variant(key) : nullptr;
    if (vertex != vertex_.program || geometry != geometry_.program) {
        dirty.set(Dirty::vertex_uniforms);
    } else if (fragment == fragment_.program) {
        return;
    }
    context.renderer().set_programs(vertex->vertex, fragment->fragment, geometry ? geometry->geometry : nullptr);
    vertex_.program = std::move(vertex);
    geometry_.program = std::move(geometry);
    fragment_.program = std::move(fragment);
}

bool Pipeline::reads_vertex_id() const { return reads_input(vertex_.shader(), glsl::Semantic::vertex_id); }

void Pipeline::set_input(engine::Renderer& renderer, int attribute, const InputView& input) {
    KnownInput& known = inputs_[engine_slot(attribute)];
    const Memory* const buffer = input.buffer ? input.buffer->get() : nullptr;
    if (known.buffer == buffer && known.address == input.address && known.stride == input.stride &&
        known.divisor == input.divisor && known.format == input.format) {
        return;
    }
    renderer.set_vertex_input(
        engine_slot(attribute),
        {input.format, {buffer ? *input.buffer : nullptr, input.address}, input.stride, {}, input.divisor});
    known = {input.format, buffer, input.address, input.stride, input.divisor};
}

void Pipeline::set_constant_input(engine::Renderer& renderer, int attribute, const Vec4& value) {
    KnownInput& known = inputs_[engine_slot(attribute)];
    if (known.format.bytes == 0 && same_bits(known.constant, value)) return;
    renderer.set_vertex_input(engine_slot(attribute), {.constant = value});
    known = {.constant = value};
}

void Pipeline::draw(Context& context, engine::Renderer& renderer, engine::DrawCall& call) const {
    call.first_vertex_provokes = first_vertex_provokes_;
    if (observes_primitives_) capture_primitives(context, renderer, call);
    if (discards_) return;
    if (purpose_ != Purpose::trace) return renderer.draw(call);
    const bool two_sided = static_cast<const FixedFragmentProgram&>(*fragment_.program).key.two_sided;
    renderer.trace(call,
                   [&](const engine::TracedPrimitive& primitive) { report_primitive(context, primitive, two_sided); });
}

}  // namespace rastrum::gl
