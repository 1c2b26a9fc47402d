// The engine's front door.
#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <memory>
#include <span>

#include "base/function_ref.h"
#include "engine/draw_call.h"
#include "engine/state.h"
#include "engine/texture.h"
#include "stages/shader.h"

namespace rastrum::engine {

// A shader with the machine code of its variants. Keep it for as long as it may be drawn with; any thread may share it.
class VertexProgram;
class GeometryProgram;
class FragmentProgram;
std::shared_ptr<VertexProgram> make_vertex_program(stages::VertexShader shader);
std::shared_ptr<GeometryProgram> make_geometry_program(stages::GeometryShader shader);
std::shared_ptr<FragmentProgram> make_fragment_program(stages::FragmentShader shader);

struct TracedVertex {
    std::array<float, 4> position;  // Window x, y and z, and clip w.
    std::array<std::array<float, 4>, stages::kMaxVaryings> varyings;
};

// One vertex for a point, two for a line, more for a polygon.
struct TracedPrimitive {
    std::span<const TracedVertex> vertices;
    bool front_facing = true;
    bool restarts_stipple = false;
};

// Records draws and clears into a pass, and renders it on all cores when its result is needed, its framebuffer changes
// or it is full. Nothing runs between calls. One thread uses a Renderer at a time. Calls may throw std::bad_alloc,
// after which the Renderer is still usable.
class Renderer {
public:
    // `on_runaway` is called, on the calling thread, for each draw that was given up because a shader did not end.
    explicit Renderer(std::function<void()> on_runaway = {});
    ~Renderer();

    // State holds until it is set again. Set only what changed: each call makes the next draw take a new snapshot.
    void set_framebuffer(const Framebuffer& framebuffer);
    void set_viewport(const Viewport& viewport);
    void set_raster(const RasterState& raster);
    void set_tests(const TestState& tests);
    void set_blend(const BlendState& blend);
    void set_programs(std::shared_ptr<VertexProgram> vertex, std::shared_ptr<FragmentProgram> fragment,
                      std::shared_ptr<GeometryProgram> geometry = nullptr);
    void set_uniforms(Stage stage, std::span<const std::byte> bytes);  // Copies them.
    // The shader may read `size` bytes, of which those that the buffer lacks are zero. It may be null.
    void set_uniform_block(int slot, std::shared_ptr<Memory> buffer, size_t offset, size_t size);
    void set_texture(int unit, std::shared_ptr<const Texture> texture);
    void set_vertex_input(int index, const VertexInput& input);
    void set_sample_counter(std::shared_ptr<SampleCounter> counter);

    void draw(const DrawCall& call);
    void clear(const Clear& clear);

    // Instead of drawing, reports each primitive in order, after clipping, culling and polygon mode. It has the
    // varyings that the fragment program reads, and needs no framebuffer.
    void trace(const DrawCall& call, FunctionRef<void(const TracedPrimitive&)> report);

    // Instead of drawing, runs the stages before clipping at once, and writes their primitives' vertices in order.
    // With no targets it only counts. It needs no framebuffer. Call prepare_write on the targets first.
    CaptureCounts capture(const DrawCall& call, std::span<const CaptureTarget> targets);

    // Returns when everything recorded has been rendered.
    void flush();

    // The rows of a single-sampled surface, true within `area`, which must be inside it. Valid until the next draw,
    // clear or new Texture.
    PixelRows read(const Surface& surface, const Rect& area);
    // The same, for changing some pixels of `area` or, with overwrite, every one of them.
    PixelRows write(const Surface& surface, const Rect& area);
    PixelRows overwrite(const Surface& surface, const Rect& area);

    // Resolves `area` of a multisampled surface into a single-sampled one of the same format, with the area's corner at
    // (x, y). Colour is the mean of its samples; depth and stencil take sample 0. Both areas must be inside.
    enum class Resolve : uint8_t { mean, first_sample };
    void resolve(const Surface& source, const Rect& area, const Surface& target, int x, int y, Resolve mode);
    // The same between two surfaces of one format and number of samples, keeping each sample.
    void copy_samples(const Surface& source, const Rect& area, const Surface& target, int x, int y);

    // Call before changing bytes of a buffer. If a recorded draw reads them, either renders it now or, where that is
    // cheaper, replaces `buffer` with a copy. Inputs, blocks and textures on it must then be set again.
    void prepare_write(std::shared_ptr<Memory>& buffer, size_t offset, size_t size);
    // Whether a recorded draw reads any of those bytes.
    bool reads(const Memory& buffer, size_t offset, size_t size) const;

private:
    class Implementation;
    std::unique_ptr<Implementation> self_;
};

}  // namespace rastrum::engine
