#include "gl/context.h"

#include <exception>

#include "base/float_environment.h"
#include "engine/renderer.h"
#include "gl/debug/output.h"
#include "gl/draw/pipeline.h"
#include "gl/draw/queries.h"
#include "gl/draw/render_mode.h"
#include "gl/draw/transform_feedback.h"
#include "gl/embedding.h"
#include "gl/list/lists.h"
#include "gl/program/assembly/assembly_state.h"
#include "gl/state/attribute_stack.h"
#include "gl/vertex/evaluators.h"
#include "gl/vertex/immediate.h"

namespace rastrum::gl {
namespace {

// For the calls of a window system, which come through no entry point.
template <class Function>
void run_guarded(Context& context, const char* command, Function function) {
    const StandardFloatEnvironment environment;
    try {
        function();
    } catch (const std::exception&) {
        report_out_of_memory(context, command);
    }
}

// The first drawable that a context meets gives it its viewport and scissor box.
void adopt_drawable_size(Context& context, const Drawable& drawable) {
    if (std::exchange(context.has_had_drawable, true)) return;
    context.viewport.box = context.scissor_box = {0, 0, drawable.bounds().width(), drawable.bounds().height()};
    context.dirty.set(Dirty::viewport | Dirty::raster);
}

const Dispatch* dispatch_of(Api api) {
    switch (api) {
        case Api::core: return &kCoreDispatch;
        case Api::es1: return &kEs1Dispatch;
        case Api::es3: return &kEs3Dispatch;
        default: return &kExecuteDispatch;
    }
}

// A forward-compatible context lacks all that is deprecated, as the core profile does.
Api choose_api(const ContextRequest& request) {
    if (request.api == ContextRequest::Api::es) return request.major == 1 ? Api::es1 : Api::es3;
    return request.api == ContextRequest::Api::core || request.flags.forward_compatible ? Api::core
                                                                                        : Api::compatibility;
}

}  // namespace

thread_local constinit Context* current_context = nullptr;

Context::Context(const Profile& chosen, const Context* share)
    : profile(chosen),
      dispatch(dispatch_of(chosen.api)),
      execution(dispatch),
      shared(share ? share->shared : std::make_shared<ShareGroup>()),
      images(share ? &share->images : nullptr),
      programs(share ? &share->programs : nullptr),
      immediate(std::make_unique<Immediate>()),
      pipeline(std::make_unique<Pipeline>()),
      lists(std::make_unique<Lists>()),
      attribute_stacks(std::make_unique<AttributeStacks>()),
      evaluators(std::make_unique<Evaluators>()),
      queries(std::make_unique<Queries>()),
      render_mode(std::make_unique<RenderMode>()),
      feedbacks(std::make_unique<TransformFeedbacks>()),
      assembly(std::make_unique<AssemblyState>()),
      debug(std::make_unique<DebugOutput>(share ? share->debug.get() : nullptr)),
      renderer_(std::make_unique<engine::Renderer>([this] { report_runaway_shader(*this); })) {
    enabled.set(Capability::debug_output, profile.debug);
    // Where these have no switch, they are always on.
    enabled.set(Capability::point_sprite, !profile.has_fixed_function());
    enabled.set(Capability::seamless_cube_map, profile.is_es3());
    enabled.set(Capability::framebuffer_srgb, profile.is_es());
}

Context::~Context() = default;

engine::Renderer& Context::renderer() {
    if (immediate->has_batch()) immediate->submit(*this, *renderer_);
    return *renderer_;
}

void Context::set_inside_begin(bool inside) {
    execution = inside ? &kInsideBeginDispatch : &kExecuteDispatch;
    if (dispatch != &kCompileDispatch) dispatch = execution;
}

std::optional<Rect> Context::scissor() const {
    if (!enabled[Capability::scissor_test]) return std::nullopt;
    return Rect::from_size(scissor_box[0], scissor_box[1], scissor_box[2], scissor_box[3]);
}

void apply_flush(Context& context) {
    context.renderer().flush();
    present_front_buffer(context);
}

void apply_finish(Context& context) { apply_flush(context); }

void ContextDeleter::operator()(Context* context) const {
    if (current_context == context) make_current(nullptr, nullptr, nullptr);
    delete context;
}

std::array<int, 2> highest_version(ContextRequest::Api api) {
    const Profile highest{{}, api == ContextRequest::Api::es ? Api::es3 : Api::core};
    return {highest.major_version(), highest.minor_version()};
}

ContextPointer create_context(const ContextRequest& request) {
    if (std::array{request.major, request.minor} > highest_version(request.api)) return nullptr;
    return ContextPointer(new Context({request.flags, choose_api(request)}, request.share));
}

void make_current(Context* context, std::shared_ptr<Drawable> draw, std::shared_ptr<Drawable> read) {
    if (Context* const previous = std::exchange(current_context, context)) {
        run_guarded(*previous, "a change of context", [&] { previous->renderer().flush(); });
        if (previous != context) {
            run_guarded(*previous, "a change of context", [&] { attach_drawables(*previous, nullptr, nullptr); });
        }
    }
    if (!context) return;
    if (draw) {
        run_guarded(*context, "a change of context", [&] { draw->update_size(context->renderer()); });
        adopt_drawable_size(*context, *draw);
    }
    context->dirty.set(kProgramParts);  // Another context may have changed the textures and uniforms that it shares.
    run_guarded(*context, "a change of context", [&] { attach_drawables(*context, std::move(draw), std::move(read)); });
}

void flush(Context& context) {
    run_guarded(context, "glFlush", [&] { apply_flush(context); });
}

engine::Renderer& renderer(Context& context) {
    run_guarded(context, "glEnd", [&] { context.renderer(); });
    return context.renderer();
}

void copy_state(const Context& source, Context& target, unsigned mask) {
    run_guarded(target, "a copy of a context", [&] {
        target.projective_inputs |= source.projective_inputs;
        SavedAttributes saved;
        save_attributes(source, mask, saved);
        restore_attributes(target, saved);
    });
}

}  // namespace rastrum::gl
