// Fragment shaders. GL 3.3 §3.9
#include <optional>

#include "gl/fixed/shaders.h"
#include "gl/program/host.h"

namespace rastrum::gl {
namespace {

stages::Interpolation interpolation_of(const glsl::Port& port, bool flat_model) {
    using enum stages::Interpolation;
    if (port.interpolation == glsl::Interpolation::flat) return flat;
    if (port.interpolation == glsl::Interpolation::shade_model && flat_model) return flat;
    if (port.interpolation == glsl::Interpolation::noperspective) return port.centroid ? centroid_linear : linear;
    return port.centroid ? centroid_perspective : perspective;
}

bool is_front_color(const StageSource& source, const glsl::Port& port) {
    return is_fixed_varying(source, port, kColorSlot, kBackColorSlot);
}

class FragmentHost final : public StageHost {
public:
    FragmentHost(const StageSource& source, const VariantKey& key, const UniformLayout& layout,
                 stages::FragmentInvocation& fragment)
        : StageHost(source, key, layout, fragment), fragment_(fragment) {}

    void run() {
        fragment_.broadcasts_color = key().broadcasts_color || !has_port(source().outputs, glsl::Semantic::color);
        if (key().rectangle_coverage) fragment_.discard_if(rectangle_texel(kRectangleCoverage)[0] == 0.0F);
        if (key().rectangle_color) image_color_ = rectangle_texel(kRectangleColor);
        if (key().rectangle_depth) fragment_.depth = image_depth_ = rectangle_texel(kRectangleDepth)[0];
        source().lower(*this);
    }

    ir::F32 read(const glsl::Port& port) override {
        switch (port.semantic) {
            case glsl::Semantic::frag_coord: return frag_coord(port.component);
            case glsl::Semantic::front_facing:
                return ir::select(fragment_.front_facing(), ir::F32(1.0F), ir::F32(0.0F));
            case glsl::Semantic::point_coord: return point_coord(port.component);
            case glsl::Semantic::primitive_id: return ir::as<ir::F32>(fragment_.primitive_id());
            default: return key().in_rectangle ? raster_varying(port) : varying(port);
        }
    }

    void write(const glsl::Port& port, ir::F32 value) override {
        if (port.semantic == glsl::Semantic::depth) {
            fragment_.depth = value;
            return;
        }
        ir::Vec4& color =
            port.semantic == glsl::Semantic::second_color ? fragment_.second_color : fragment_.colors[port.index];
        const bool clamps = key().clamps_colors && !has_bit(source().integer_colors, port.index);
        color[port.component] = clamps ? ir::saturate(value) : value;
    }

    void discard_if(ir::Bool condition) override { fragment_.discard_if(condition); }

private:
    ir::Vec4 rectangle_texel(RectangleUnit unit) { return emit_rectangle_texel(state(), fragment_, unit); }

    ir::F32 frag_coord(int component) {
        if (component == 2 && image_depth_) return *image_depth_;
        ir::F32 value = fragment_.window_position()[component];
        const glsl::FragCoordLayout& layout = source().frag_coord;
        if (component == 1 && layout.origin_upper_left) value = state().vector(Variable::framebuffer_height)[0] - value;
        return component < 2 && layout.pixel_center_integer ? value - 0.5F : value;
    }

    ir::F32 point_coord(int component) {
        if (component >= 2) return component == 2 ? 0.0F : 1.0F;
        const ir::F32 value = fragment_.point_coordinates()[component];
        return component == 1 && key().sprites_from_top ? 1.0F - value : value;
    }

    ir::F32 raster_varying(const glsl::Port& port) {
        if (!is_fixed_varying(source(), port, kColorSlot, kFixedSlotCount)) return 0.0F;
        if (port.index == kColorSlot && image_color_) return (*image_color_)[port.component];
        return state().vector(Variable::raster_varying, port.index)[port.component];
    }

    ir::F32 varying(const glsl::Port& port) {
        const stages::Interpolation interpolation = interpolation_of(port, key().flat);
        const auto [slot, component] = output_place(port);
        const ir::F32 value = fragment_.varying(slot, component, interpolation);
        if (key().two_sided && is_front_color(source(), port)) {
            const ir::F32 back = fragment_.varying(slot + kBackColorSlot, component, interpolation);
            return ir::select(fragment_.front_facing(), value, back);
        }
        const bool replaced = is_fixed_varying(source(), port, kTexCoordSlot0, kMaxTextureUnits) &&
                              has_bit(key().replaced_coordinates, slot - kTexCoordSlot0);
        return replaced ? ir::select(fragment_.is_point(), point_coord(component), value) : value;
    }

    stages::FragmentInvocation& fragment_;
    std::optional<ir::Vec4> image_color_;
    std::optional<ir::F32> image_depth_;
};

}  // namespace

StageProgram make_fragment_variant(const std::shared_ptr<const StageSource>& source, const VariantKey& key) {
    StageProgram program;
    if (source->frag_coord.origin_upper_left) program.uniforms.offset_of(Variable::framebuffer_height, 0);
    if (key.in_rectangle) program.uniforms.offset_of(Variable::pixel_mapping, 0);
    for (const glsl::Port& port : source->inputs) {
        if (!is_fixed_varying(*source, port, kColorSlot, kFixedSlotCount)) continue;
        if (key.in_rectangle) program.uniforms.offset_of(Variable::raster_varying, port.index);
        program.varyings[port.index] |= bit(port.component);
        if (key.two_sided && is_front_color(*source, port))
            program.varyings[port.index + kBackColorSlot] |= bit(port.component);
    }
    program.fragment =
        engine::make_fragment_program([source, key, layout = program.uniforms](stages::FragmentInvocation& fragment) {
            FragmentHost(*source, key, layout, fragment).run();
        });
    return program;
}

}  // namespace rastrum::gl
