#include "engine/renderer.h"

#include <bit>
#include <cstring>
#include <optional>

#include "base/float_environment.h"
#include "engine/geometry/capture.h"
#include "engine/geometry/trace.h"
#include "engine/record/clears.h"
#include "engine/record/recorder.h"
#include "engine/scheduler.h"
#include "engine/tile/copy_samples.h"
#include "engine/tile/resolve.h"

namespace rastrum::engine {
namespace {

// Copying a buffer of this size takes about as long as ending a pass early.
constexpr size_t kLargestCopiedBuffer = size_t{256} << 10;

}  // namespace

std::shared_ptr<VertexProgram> make_vertex_program(stages::VertexShader shader) {
    return std::make_shared<VertexProgram>(std::move(shader));
}

std::shared_ptr<GeometryProgram> make_geometry_program(stages::GeometryShader shader) {
    return std::make_shared<GeometryProgram>(std::move(shader));
}

std::shared_ptr<FragmentProgram> make_fragment_program(stages::FragmentShader shader) {
    return std::make_shared<FragmentProgram>(std::move(shader));
}

class Renderer::Implementation {
public:
    void flush() {
        // Even if rendering fails, the pass is over.
        struct Reset {
            ~Reset() {
                self.pass.reset();
                self.recorder.change(stale::kAll);
                self.pass_has_framebuffer = false;
            }
            Implementation& self;
        } reset{*this};
        if (pass.empty()) return;
        const StandardFloatEnvironment environment;
        if (!scheduler) scheduler.emplace();
        scheduler->render(pass);
        for (const Command& command : pass.commands())
            if (command.draw) report_if_given_up(*command.draw);
    }

    void report_if_given_up(const Draw& draw) const {
        if (!draw.goes_on() && on_runaway) on_runaway();
    }

    // Leaves a pass that has room, and is for the current framebuffer.
    void open_pass() {
        if (pass.is_full() || (!pass_has_framebuffer && pass.framebuffer() != recorder.state().framebuffer)) flush();
        if (!pass_has_framebuffer) pass.set_framebuffer(recorder.state().framebuffer);
        pass_has_framebuffer = true;
    }

    // See Recorder::record.
    void record(const DrawCall& call, const stages::VaryingLayout* inspected, FunctionRef<void(const Draw&)> take) {
        if (!recorder.state().vertex_program || !recorder.state().fragment_program) return;
        const StandardFloatEnvironment environment;
        for_each_part(call, [&](const CallPart& part) {
            open_pass();
            while (recorder.textures_changed() && !prepare_textures()) {
                flush();
                open_pass();
            }
            const Draw* draw = recorder.record(call, part, pass, inspected);
            if (!draw) return;
            take(*draw);
            if (inspected) report_if_given_up(*draw);
            if (pass.borrows()) flush();
        });
    }

    std::function<void()> on_runaway;
    Recorder recorder;
    Pass pass;
    bool pass_has_framebuffer = false;
    std::optional<Scheduler> scheduler;
    Inspectors inspectors;

private:
    // Makes memory hold the textures' true pixels. Returns false if the pass must be rendered first.
    bool prepare_textures() {
        for (uint64_t units = recorder.used_textures(); units != 0; units &= units - 1) {
            const auto& texture = recorder.state().textures[std::countr_zero(units)];
            if (!texture || !texture->memory() || !pass.keep(texture, texture->memory()->size())) continue;
            pass.note_read(texture->memory(), {});
            for (const std::shared_ptr<Image>& image : texture->images()) {
                if (pass.writes(*image)) return false;
                image->fill_cleared_tiles();
            }
        }
        return true;
    }
};

Renderer::Renderer(std::function<void()> on_runaway) : self_(std::make_unique<Implementation>()) {
    self_->on_runaway = std::move(on_runaway);
}

Renderer::~Renderer() = default;

void Renderer::set_framebuffer(const Framebuffer& framebuffer) {
    if (framebuffer == self_->recorder.state().framebuffer) return;
    self_->recorder.change(stale::kRaster | stale::kPixel).framebuffer = framebuffer;
    self_->pass_has_framebuffer = false;
}

void Renderer::set_viewport(const Viewport& viewport) {
    if (viewport != self_->recorder.state().viewport) self_->recorder.change(stale::kRaster).viewport = viewport;
}

void Renderer::set_raster(const RasterState& raster) {
    if (raster != self_->recorder.state().raster) self_->recorder.change(stale::kRaster).raster = raster;
}

void Renderer::set_tests(const TestState& tests) {
    if (tests != self_->recorder.state().tests) self_->recorder.change(stale::kPixel).tests = tests;
}

void Renderer::set_blend(const BlendState& blend) {
    if (blend != self_->recorder.state().blend) self_->recorder.change(stale::kPixel).blend = blend;
}

void Renderer::set_programs(std::shared_ptr<VertexProgram> vertex, std::shared_ptr<FragmentProgram> fragment,
                            std::shared_ptr<GeometryProgram> geometry) {
    const CurrentState& current = self_->recorder.state();
    if (vertex == current.vertex_program && fragment == current.fragment_program &&
        geometry == current.geometry_program)
        return;
    CurrentState& state = self_->recorder.change(stale::kSamplers);
    state.vertex_program = std::move(vertex);
    state.geometry_program = std::move(geometry);
    state.fragment_program = std::move(fragment);
}

void Renderer::set_uniforms(Stage stage, std::span<const std::byte> bytes) {
    self_->recorder.change(stale::uniforms(stage)).uniforms[size_t(stage)].assign(bytes.begin(), bytes.end());
}

void Renderer::set_uniform_block(int slot, std::shared_ptr<Memory> buffer, size_t offset, size_t size) {
    self_->recorder.change(stale::kTables).blocks[slot] = {std::move(buffer), offset, size};
}

void Renderer::set_texture(int unit, std::shared_ptr<const Texture> texture) {
    const std::shared_ptr<const Texture>& current = self_->recorder.state().textures[unit];
    if (texture == current) return;
    const bool same_kernels =
        texture && current && std::memcmp(&texture->key(), &current->key(), sizeof(stages::SamplerKey)) == 0;
    self_->recorder.change(same_kernels ? stale::kTables : stale::kSamplers).textures[unit] = std::move(texture);
}

void Renderer::set_vertex_input(int index, const VertexInput& input) {
    const VertexInput& current = self_->recorder.state().inputs[index];
    const bool same_format =
        input.format == current.format && stages::stepping_of(input.divisor) == stages::stepping_of(current.divisor);
    self_->recorder.change(same_format ? 0 : stale::kVertex).inputs[index] = input;
}

void Renderer::set_sample_counter(std::shared_ptr<SampleCounter> counter) {
    self_->recorder.change(stale::kPixel).counter = std::move(counter);
}

void Renderer::draw(const DrawCall& call) {
    self_->record(call, nullptr, [&](const Draw& draw) { self_->pass.add({.draw = &draw}); });
}

void Renderer::clear(const Clear& clear) {
    const StandardFloatEnvironment environment;
    self_->open_pass();
    record_clear(clear, self_->pass);
}

void Renderer::trace(const DrawCall& call, FunctionRef<void(const TracedPrimitive&)> report) {
    if (!self_->recorder.state().fragment_program) return;
    const stages::FragmentUsage& usage = self_->recorder.state().fragment_program->usage();
    self_->record(call, &usage.varyings,
                  [&](const Draw& draw) { trace_primitives(self_->inspectors.of_thread(0), draw, usage, report); });
}

CaptureCounts Renderer::capture(const DrawCall& call, std::span<const CaptureTarget> targets) {
    Capture capture(targets);
    self_->record(call, &capture.layout(), [&](const Draw& draw) { capture.add(self_->inspectors, draw); });
    return capture.counts();
}

void Renderer::flush() { self_->flush(); }

PixelRows Renderer::read(const Surface& surface, const Rect& area) {
    if (self_->pass.writes(*surface.image)) flush();
    surface.image->fill_cleared_tiles(surface.layer, area);
    return surface.image->rows(surface.layer);
}

PixelRows Renderer::write(const Surface& surface, const Rect& area) {
    read(surface, area);
    return overwrite(surface, area);
}

PixelRows Renderer::overwrite(const Surface& surface, const Rect& area) {
    Image& image = *surface.image;
    if (self_->pass.writes(image) || self_->pass.reads(*image.memory(), {})) flush();
    image.prepare_overwrite(surface.layer, area);
    return image.rows(surface.layer);
}

void Renderer::resolve(const Surface& source, const Rect& area, const Surface& target, int x, int y, Resolve mode) {
    if (self_->pass.writes(*source.image)) flush();
    const PixelRows rows = overwrite(target, Rect::from_size(x, y, area.width(), area.height()));
    resolve_samples(source, area, rows.from(x, y), mode == Resolve::mean);
}

void Renderer::copy_samples(const Surface& source, const Rect& area, const Surface& target, int x, int y) {
    flush();
    copy_samples_now(source, area, target, x, y);
}

bool Renderer::reads(const Memory& buffer, size_t offset, size_t size) const {
    return self_->pass.reads(buffer, {offset, offset + size});
}

void Renderer::prepare_write(std::shared_ptr<Memory>& buffer, size_t offset, size_t size) {
    // A uniform block that overhangs its buffer was copied.
    self_->recorder.change(stale::kTables);
    if (!reads(*buffer, offset, size)) return;
    if (buffer->size() > kLargestCopiedBuffer) return flush();
    auto copy = std::make_shared<Memory>(buffer->size(), Memory::Unfilled{});
    std::memcpy(copy->data(), buffer->data(), buffer->size());
    buffer = std::move(copy);
}

}  // namespace rastrum::engine
