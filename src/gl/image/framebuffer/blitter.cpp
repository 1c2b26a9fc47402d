#include "gl/image/framebuffer/blitter.h"

#include <cmath>
#include <cstddef>

#include "engine/convert.h"
#include "engine/renderer.h"
#include "gl/context.h"
#include "gl/draw/pipeline.h"
#include "gl/draw/queries.h"
#include "gl/image/framebuffer/framebuffer.h"
#include "gl/image/private.h"

namespace rastrum::gl {
namespace {

// Positions are taken from the area's corner, where floats have the most precision to spare.
struct BlitUniforms {
    std::array<float, 2> corner, texel_at_corner, scale;
    float factor = 1;
    uint32_t stencil_bit = 0;
};

void emit_blit_vertex(stages::VertexInvocation& vertex) { vertex.position = vertex.attribute(kPosition); }

ir::Vec4 emit_source_texel(stages::FragmentInvocation& fragment) {
    const ir::Vec4 position = fragment.window_position();
    const auto coordinate = [&](size_t axis) {
        const auto uniform = [&](size_t offset) {
            return ir::load<ir::F32>(fragment.uniforms() + (offset + axis * sizeof(float)));
        };
        return ir::fma(position[axis] - uniform(offsetof(BlitUniforms, corner)), uniform(offsetof(BlitUniforms, scale)),
                       uniform(offsetof(BlitUniforms, texel_at_corner)));
    };
    return fragment.sample(kRectangleColor,
                           {{coordinate(0), coordinate(1), 0.0F}, 0.0F, stages::SampleRequest::Lod::given});
}

// No arithmetic touches the texel, whose bits may be integers.
void emit_color_blit(stages::FragmentInvocation& fragment) { fragment.colors[0] = emit_source_texel(fragment); }

void emit_scaled_color_blit(stages::FragmentInvocation& fragment) {
    const ir::Vec4 texel = emit_source_texel(fragment);
    const auto factor = ir::load<ir::F32>(fragment.uniforms() + offsetof(BlitUniforms, factor));
    for (int c = 0; c < 4; ++c) fragment.colors[0][c] = texel[c] * factor;
}

void emit_depth_blit(stages::FragmentInvocation& fragment) {
    fragment.colors[0].fill(0.0F);
    fragment.depth = emit_source_texel(fragment)[0];
}

void emit_stencil_blit(stages::FragmentInvocation& fragment) {
    fragment.colors[0].fill(0.0F);
    const ir::U32 bit = ir::load_word(fragment.uniforms() + offsetof(BlitUniforms, stencil_bit));
    fragment.discard_if((ir::as<ir::U32>(emit_source_texel(fragment)[0]) & bit) != bit);
}

// Takes the renderer over, and leaves the context to give it the application's state again.
class BlitDraw {
public:
    BlitDraw(Context& context, const Blit& blit, std::shared_ptr<engine::FragmentProgram>& program,
             void (*emit)(stages::FragmentInvocation&))
        : uniforms{{float(blit.area.x0), float(blit.area.y0)},
                   {float(blit.x(blit.area.x0)), float(blit.y(blit.area.y0))},
                   {float(blit.x.scale), float(blit.y.scale)}},
          context_(context),
          renderer_(context.renderer()) {
        std::shared_ptr<engine::VertexProgram>& vertex = context.images.own->blit_programs.vertex;
        if (!vertex) vertex = engine::make_vertex_program(emit_blit_vertex);
        if (!program) program = engine::make_fragment_program(emit);
        context.pipeline->lend_renderer(context);
        const float half_width = blit.area.width() / 2.0F, half_height = blit.area.height() / 2.0F;
        renderer_.set_viewport(
            {{half_width, half_height, 0.5F}, {blit.area.x0 + half_width, blit.area.y0 + half_height, 0.5F}});
        renderer_.set_raster({});
        renderer_.set_programs(vertex, program);
        renderer_.set_sample_counter(nullptr);
    }

    BlitDraw(const BlitDraw&) = delete;
    BlitDraw& operator=(const BlitDraw&) = delete;
    ~BlitDraw() {
        renderer_.set_texture(kRectangleColor, nullptr);
        if (const auto& query = context_.queries->active[Queries::kSamples]) renderer_.set_sample_counter(query->count);
    }

    void set_source(const engine::Surface& source, stages::Filter filter, const stages::BlendMode& mode) {
        engine::BlendState blend{.converts_srgb = context_.enabled[Capability::framebuffer_srgb]};
        blend.targets.fill(mode);
        renderer_.set_blend(blend);
        renderer_.set_texture(kRectangleColor, rectangle_texture(source, filter));
    }

    void draw(const engine::TestState& tests) {
        static constexpr std::array<float, 8> kCorners{-1, -1, 1, -1, -1, 1, 1, 1};
        constexpr Format kCorner = array_format(ChannelType::floating, 32, 2);
        renderer_.set_tests(tests);
        renderer_.set_uniforms(engine::Stage::fragment, std::as_bytes(std::span(&uniforms, 1)));
        context_.pipeline->set_input(renderer_, kPosition,
                                     {kCorner, nullptr, uintptr_t(kCorners.data()), kCorner.bytes});
        renderer_.draw({engine::Topology::triangle_strip, 0, 4});
    }

    BlitUniforms uniforms;

private:
    Context& context_;
    engine::Renderer& renderer_;
};

constexpr stages::BlendMode kNoColorWrites{.write_mask = 0};

engine::TestState stencil_replacement(uint8_t value, uint8_t write_mask) {
    const engine::StencilFace face{.reference = value, .write_mask = write_mask, .on_pass = engine::StencilOp::replace};
    return {.front = face, .back = face};
}

bool only_shifts(const AxisMap& map) { return map.scale == 1 && map.offset == std::floor(map.offset); }

void copy_stencil(engine::Renderer& renderer, const Blit& blit, const engine::Surface& source,
                  const engine::Surface& target) {
    const Rect from = blit.area.moved(int(blit.x.offset), int(blit.y.offset));
    engine::convert_pixels(read_planes(renderer, {source}, from).values,
                           overwrite_planes(renderer, {target}, blit.area).values, from.width(), from.height());
}

}  // namespace

void blit_color(Context& context, const Blit& blit, const engine::Surface& source, const ColorWrite& write) {
    if (blit.area.empty()) return;
    BlitPrograms& programs = context.images.own->blit_programs;
    const bool scales = write.factor != 1;
    BlitDraw draw(context, blit, scales ? programs.scaled_color : programs.color,
                  scales ? emit_scaled_color_blit : emit_color_blit);
    draw.set_source(source, write.filter, write.mode);
    draw.uniforms.factor = write.factor;
    draw.draw({});
}

void blit_depth(Context& context, const Blit& blit, const engine::Surface& source) {
    if (blit.area.empty()) return;
    BlitDraw draw(context, blit, context.images.own->blit_programs.depth, emit_depth_blit);
    draw.set_source(source, stages::Filter::nearest, kNoColorWrites);
    draw.draw({.depth_write = true});
}

// A shader cannot write stencil. So unless a copy will do, one draw zeroes the bits, and one for each sets it wherever
// the source has it.
void blit_stencil(Context& context, const Blit& blit, const engine::Surface& source, uint8_t write_mask) {
    if (blit.area.empty()) return;
    const engine::Surface& target = bound_buffers(context, Role::draw).surfaces.stencil;
    if (write_mask == 0xff && only_shifts(blit.x) && only_shifts(blit.y) && target.image->samples() == 1)
        return copy_stencil(context.renderer(), blit, source, target);
    BlitDraw draw(context, blit, context.images.own->blit_programs.stencil, emit_stencil_blit);
    draw.set_source(source, stages::Filter::nearest, kNoColorWrites);
    draw.draw(stencil_replacement(0, write_mask));
    for (uint32_t bit = 1; bit <= write_mask; bit <<= 1) {
        if ((write_mask & bit) == 0) continue;
        draw.uniforms.stencil_bit = bit;
        draw.draw(stencil_replacement(0xff, uint8_t(bit)));
    }
}

}  // namespace rastrum::gl
