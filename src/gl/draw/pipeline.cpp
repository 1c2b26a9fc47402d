#include "gl/draw/pipeline.h"

#include <bit>
#include <utility>

#include "gl/context.h"
#include "gl/draw/engine_state.h"
#include "gl/draw/render_mode.h"

namespace rastrum::gl {
namespace {

// Says whether that is another program.
template <class Program, class Key>
bool choose_program(std::shared_ptr<const Program>& program, const Key& key) {
    if (program && same_key(program->key, key)) return false;
    program = find_program(key);
    return true;
}

void update_block(Context& context, engine::Stage stage, const UniformLayout& layout, std::vector<Vec4>& block,
                  bool only_transforms) {
    const bool resized = block.size() != layout.size();
    block.resize(layout.size());
    if (!layout.write(context, block, only_transforms && !resized) && !resized) return;
    std::vector<Vec4> given = std::exchange(block, {});  // If the renderer fails to take it, it is not kept as given.
    context.renderer().set_uniforms(stage, std::as_bytes(std::span(given)));
    block = std::move(given);
}

}  // namespace

bool Pipeline::prepare(Context& context) {
    const FramebufferInfo* const framebuffer = apply_draw_framebuffer(context);
    if (!framebuffer) return check(context, {GL_INVALID_FRAMEBUFFER_OPERATION, "the draw framebuffer is incomplete"});
    const Purpose purpose = context.render_mode->mode == GL_RENDER ? Purpose::primitives : Purpose::trace;
    if (purpose != purpose_ || context.dirty.has(Dirty::all)) update(context, purpose, framebuffer->samples, nullptr);
    return true;
}

void Pipeline::prepare_trace(Context& context) { update(context, Purpose::trace, 1, nullptr); }

void Pipeline::prepare_pixel_rectangle(Context& context, const PixelRectangle& rectangle, int samples) {
    context.dirty.set(Dirty::fragment_program | Dirty::fragment_uniforms);
    update(context, Purpose::pixel_rectangle, samples, &rectangle);
}

void Pipeline::lend_renderer(Context& context) {
    context.renderer();  // A waiting batch needs the programs.
    context.dirty.set(Dirty::all);
    vertex_ = nullptr;
    fragment_ = nullptr;
    fragment_uniforms_.clear();
}

// The dirty bits are cleared last, so that after std::bad_alloc the next draw tries again.
void Pipeline::update(Context& context, Purpose purpose, int samples, const PixelRectangle* rectangle) {
    DirtySet& dirty = context.dirty;
    if (purpose_ != purpose || dirty.has(Dirty::framebuffer)) {
        context.renderer();  // A waiting batch has the old purpose.
        purpose_ = purpose;
        dirty.set(Dirty::viewport | Dirty::raster | Dirty::programs);
    }
    if (dirty.has(Dirty::viewport | Dirty::raster | Dirty::tests | Dirty::blend)) update_fixed_state(context, samples);
    if (dirty.has(Dirty::textures)) update_textures(context);
    if (dirty.has(Dirty::programs)) update_programs(context, samples, rectangle);
    update_uniforms(context);
    dirty.clear(Dirty::all);
}

void Pipeline::update_fixed_state(Context& context, int samples) {
    engine::Renderer& renderer = context.renderer();
    const DirtySet& dirty = context.dirty;
    if (dirty.has(Dirty::viewport)) renderer.set_viewport(engine_viewport(context));
    if (dirty.has(Dirty::tests)) renderer.set_tests(engine_tests(context));
    if (dirty.has(Dirty::blend)) renderer.set_blend(engine_blend(context));
    if (!dirty.has(Dirty::raster)) return;
    const engine::RasterState raster = purpose_ == Purpose::pixel_rectangle ? engine_fragment_raster(context, samples)
                                                                            : engine_raster(context, samples);
    renderer.set_raster(raster);
    needs_whole_primitives_ = purpose_ == Purpose::trace || raster.front.mode != engine::PolygonMode::fill ||
                              raster.back.mode != engine::PolygonMode::fill || raster.line_stipple != 0xffff ||
                              raster.smooth_polygons;
}

void Pipeline::update_textures(Context& context) {
    context.dirty.set(Dirty::fragment_program);
    for (int i = 0; i < kMaxTextureUnits; ++i) {
        const TextureUnit& unit = context.texture_units[i];
        CompleteTexture found;
        if (unit.enabled_targets != 0) {
            found =
                complete_texture(context, i, TextureTarget(std::bit_width(unit.enabled_targets) - 1), unit.lod_bias);
        }
        if (found.texture != textures_[i].texture) context.renderer().set_texture(i, found.texture);
        textures_[i] = std::move(found);
    }
}

void Pipeline::update_programs(Context& context, int samples, const PixelRectangle* rectangle) {
    std::shared_ptr<const FixedFragmentProgram> fragment = fragment_;
    std::shared_ptr<const FixedVertexProgram> vertex = vertex_;
    if (context.dirty.has(Dirty::fragment_program)) {
        FragmentKey key = make_fragment_key(context, purpose_, textures_, samples);
        key.rectangle_color = rectangle && rectangle->color;
        key.rectangle_depth = rectangle && rectangle->depth;
        key.rectangle_coverage = rectangle && rectangle->coverage;
        if (choose_program(fragment, key)) context.dirty.set(Dirty::vertex_program | Dirty::fragment_uniforms);
    }
    if (context.dirty.has(Dirty::vertex_program) &&
        choose_program(vertex, make_vertex_key(context, purpose_, fragment->inputs))) {
        context.dirty.set(Dirty::vertex_uniforms);
    }
    if (vertex == vertex_ && fragment == fragment_) return;
    context.renderer().set_programs(vertex->program, fragment->program);
    vertex_ = std::move(vertex);
    fragment_ = std::move(fragment);
}

void Pipeline::update_uniforms(Context& context) {
    const DirtySet& dirty = context.dirty;
    if (dirty.has(Dirty::vertex_uniforms | Dirty::transform)) {
        update_block(context, engine::Stage::vertex, vertex_->uniforms, vertex_uniforms_,
                     !dirty.has(Dirty::vertex_uniforms));
    }
    if (dirty.has(Dirty::fragment_uniforms)) {
        update_block(context, engine::Stage::fragment, fragment_->uniforms, fragment_uniforms_, false);
    }
}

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

void Pipeline::draw(Context& context, engine::Renderer& renderer, const engine::DrawCall& call) const {
    if (purpose_ != Purpose::trace) return renderer.draw(call);
    const bool two_sided = fragment_->key.two_sided;
    renderer.trace(call,
                   [&](const engine::TracedPrimitive& primitive) { report_primitive(context, primitive, two_sided); });
}

}  // namespace rastrum::gl
