// A renderer with a framebuffer and shaders that pass a position and a colour through.
#pragma once

#include <array>
#include <cstring>
#include <memory>
#include <vector>

#include "engine/convert.h"
#include "engine/renderer.h"

namespace rastrum::engine {

using Float4 = std::array<float, 4>;

struct TestVertex {
    Float4 position, color{1, 1, 1, 1};
};

inline void pass_vertex(stages::VertexInvocation& vertex) {
    vertex.position = vertex.attribute(0);
    vertex.varyings[0] = vertex.attribute(1);
}

inline stages::FragmentShader pass_color(stages::Interpolation interpolation) {
    return [interpolation](stages::FragmentInvocation& fragment) {
        for (int i = 0; i < 4; ++i) fragment.colors[0][i] = fragment.varying(0, i, interpolation);
    };
}

inline BlendState blending(stages::BlendFactor source, stages::BlendFactor target) {
    BlendState state;
    state.targets[0].color = state.targets[0].alpha = {stages::BlendOp::add, source, target};
    return state;
}

inline BlendState adding() { return blending(stages::BlendFactor::one, stages::BlendFactor::one); }

class TestStage {
public:
    TestStage(int target_width, int target_height, int samples = 1, Format color = formats::kRgba32f,
              Format depth = formats::kDepth32f)
        : width(target_width), height(target_height) {
        const auto surface = [&](Format format) {
            return Surface{std::make_shared<Image>(format, width, height, 1, samples)};
        };
        framebuffer.colors[0] = surface(color);
        framebuffer.depth = surface(depth);
        framebuffer.stencil = surface(formats::kStencil8);
        renderer.set_framebuffer(framebuffer);
        renderer.set_viewport({{width / 2.0F, height / 2.0F, 0.5F}, {width / 2.0F, height / 2.0F, 0.5F}});
        shade_with(pass_color(stages::Interpolation::perspective));
    }

    void shade_with(stages::FragmentShader shader) {
        renderer.set_programs(vertex_program_, make_fragment_program(std::move(shader)));
    }

    // A vertex at window coordinates.
    TestVertex at(double x, double y, Float4 color = {1, 1, 1, 1}, double depth = 0.5) const {
        return {{float(2 * x / width - 1), float(2 * y / height - 1), float(2 * depth - 1), 1}, color};
    }

    void bind(std::span<const TestVertex> vertices) {
        for (int i = 0; i < 2; ++i)
            renderer.set_vertex_input(
                i, {formats::kRgba32f, {nullptr, uintptr_t(vertices.data()) + i * sizeof(Float4)}, sizeof(TestVertex)});
    }

    void draw(Topology topology, const std::vector<TestVertex>& vertices) {
        bind(vertices);
        renderer.draw({topology, 0, uint32_t(vertices.size())});
    }

    void fill(const Rect& r, Float4 color, double depth = 0.5) {
        draw(Topology::quads, {at(r.x0, r.y0, color, depth), at(r.x1, r.y0, color, depth), at(r.x1, r.y1, color, depth),
                               at(r.x0, r.y1, color, depth)});
    }

    void clear(Float4 color = {}, float depth = 1) { renderer.clear({std::nullopt, color, {0xf}, depth, 0, 0xff}); }

    Rect bounds() const { return {0, 0, width, height}; }

    // Row by row from the bottom, resolved.
    std::vector<Float4> read(Surface surface, Renderer::Resolve mode) {
        if (surface.image->samples() > 1) {
            const Surface resolved{std::make_shared<Image>(surface.image->format(), width, height)};
            renderer.resolve(surface, bounds(), resolved, 0, 0, mode);
            surface = resolved;
        }
        std::vector<Float4> pixels(size_t(width) * height);
        PixelRows source = renderer.read(surface, bounds());
        if (source.format.is_integer()) source.format.type = ChannelType::uscaled;
        convert_pixels(
            source, {reinterpret_cast<std::byte*>(pixels.data()), ptrdiff_t(width * sizeof(Float4)), formats::kRgba32f},
            width, height);
        return pixels;
    }
    std::vector<Float4> colors() { return read(framebuffer.colors[0], Renderer::Resolve::mean); }
    std::vector<Float4> depths() { return read(framebuffer.depth, Renderer::Resolve::first_sample); }
    std::vector<Float4> stencils() { return read(framebuffer.stencil, Renderer::Resolve::first_sample); }

    double total(int channel) {
        double sum = 0;
        for (const Float4& pixel : colors()) sum += pixel[channel];
        return sum;
    }

    const int width, height;
    Framebuffer framebuffer;
    Renderer renderer;

private:
    std::shared_ptr<VertexProgram> vertex_program_ = make_vertex_program(pass_vertex);
};

}  // namespace rastrum::engine
