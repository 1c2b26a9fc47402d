#include "gl/draw/transform_feedback.h"

#include <algorithm>
#include <limits>

#include "engine/renderer.h"
#include "gl/context.h"
#include "gl/draw/queries.h"
#include "gl/state/enums.h"
#include "gl/vertex/array_draws.h"

namespace rastrum::gl {
namespace {

constexpr Error kFeedbackInactive{GL_INVALID_OPERATION, "transform feedback is not active"};

size_t captured_bytes(std::span<const engine::CapturedWord> words) { return words.size() * sizeof(uint32_t); }

// Primitives that wait in a batch belong to the old state.
template <class Change>
void change_feedback(Context& context, Change change) {
    context.renderer();
    change(*context.feedbacks->bound);
    context.dirty.set(Dirty::raster);
}

Error check_capture_buffers(const Context& context) {
    const ProgramInterface* const interface = context.programs.interface;
    if (!interface || interface->captured.empty()) {
        return {GL_INVALID_OPERATION, "no program is in use that names varyings to capture"};
    }
    for (size_t i = 0; i < interface->captured.size(); ++i) {
        if (!context.feedbacks->bound->ranges[i].buffer) {
            return {GL_INVALID_OPERATION, "a binding that the program captures into has no buffer"};
        }
    }
    return {};
}

}  // namespace

bool TransformFeedbacks::use(const ProgramObject& program) const {
    const auto uses_it = [&](const TransformFeedback& each) { return each.program.get() == &program; };
    return uses_it(*initial) || objects.any_of(uses_it);
}

bool observes_primitives(const Context& context) {
    return context.feedbacks->bound->is_capturing() || context.queries->active[Queries::kGenerated];
}

uint64_t capture_room(const Context& context) {
    const TransformFeedback& feedback = *context.feedbacks->bound;
    const auto& captured = context.programs.interface->captured;
    uint64_t vertices = std::numeric_limits<uint32_t>::max();
    for (size_t i = 0; i < captured.size(); ++i) {
        vertices = std::min<uint64_t>(vertices, feedback.ranges[i].available() / captured_bytes(captured[i]));
    }
    return vertices - std::min(vertices, feedback.vertices);
}

void capture_primitives(Context& context, engine::Renderer& renderer, const engine::DrawCall& call) {
    TransformFeedback& feedback = *context.feedbacks->bound;
    std::array<engine::CaptureTarget, kMaxFeedbackBuffers> targets;
    const uint64_t room = feedback.is_capturing() ? capture_room(context) : 0;
    const size_t count = room > 0 ? context.programs.interface->captured.size() : 0;
    const auto space = [&](size_t i) {
        const BufferRange& range = feedback.ranges[i];
        const size_t stride = captured_bytes(targets[i].words);
        return writable_bytes(context, renderer, *range.buffer, range.offset + feedback.vertices * stride,
                              room * stride);
    };
    for (size_t i = 0; i < count; ++i) targets[i].words = context.programs.interface->captured[i], space(i);
    // Bindings may share a buffer, whose memory is only now sure to stay where it is.
    for (size_t i = 0; i < count; ++i) targets[i].space = space(i);

    const engine::CaptureCounts counts = renderer.capture(call, {targets.data(), count});
    context.queries->add(Queries::kGenerated, counts.generated);
    if (count == 0) return;
    context.queries->add(Queries::kWritten, counts.written);
    feedback.vertices += counts.written * (feedback.mode == GL_POINTS ? 1 : feedback.mode == GL_LINES ? 2 : 3);
}

Error apply_begin_transform_feedback(Context& context, GLenum mode) {
    if (!is_one_of(mode, GL_POINTS, GL_LINES, GL_TRIANGLES)) {
        return {GL_INVALID_ENUM, "primitiveMode must be POINTS, LINES or TRIANGLES"};
    }
    if (context.feedbacks->bound->is_active()) return {GL_INVALID_OPERATION, "transform feedback is already active"};
    if (const Error error = check_capture_buffers(context)) return error;
    change_feedback(context, [&](TransformFeedback& feedback) {
        feedback.program = context.programs.current;
        feedback.executable = context.programs.executable;
        feedback.mode = mode;
        feedback.vertices = 0;
    });
    return {};
}

Error apply_end_transform_feedback(Context& context) {
    if (!context.feedbacks->bound->is_active()) return kFeedbackInactive;
    change_feedback(context, [](TransformFeedback& feedback) {
        feedback.program = nullptr;
        feedback.executable = nullptr;
        feedback.paused = false;
        feedback.final_vertices = feedback.vertices;
    });
    return {};
}

Error apply_pause_transform_feedback(Context& context) {
    if (!context.feedbacks->bound->is_capturing())
        return {GL_INVALID_OPERATION, "transform feedback is inactive or paused"};
    change_feedback(context, [](TransformFeedback& feedback) { feedback.paused = true; });
    return {};
}

Error apply_resume_transform_feedback(Context& context) {
    if (!context.feedbacks->bound->paused) return {GL_INVALID_OPERATION, "transform feedback is not paused"};
    if (context.feedbacks->bound->executable != context.programs.executable) {
        return {GL_INVALID_OPERATION, "the program is not the one that transform feedback began with"};
    }
    change_feedback(context, [](TransformFeedback& feedback) { feedback.paused = false; });
    return {};
}

Error apply_gen_transform_feedbacks(Context& context, GLsizei count, GLuint* names) {
    if (count < 0) return kNegativeCountError;
    if (names) context.feedbacks->objects.generate({names, size_t(count)});
    return {};
}

Error apply_delete_transform_feedbacks(Context& context, GLsizei count, const GLuint* names) {
    if (count < 0) return kNegativeCountError;
    TransformFeedbacks& feedbacks = *context.feedbacks;
    const std::span<const GLuint> doomed(names, names ? count : 0);
    for (const GLuint name : doomed) {
        const std::shared_ptr<TransformFeedback> feedback = feedbacks.objects.find(name);
        if (feedback && feedback->is_active()) return {GL_INVALID_OPERATION, "one of the objects is active"};
    }
    for (const GLuint name : doomed) {
        if (feedbacks.objects.remove(name) != feedbacks.bound) continue;
        change_feedback(context, [&](TransformFeedback&) { feedbacks.bound = feedbacks.initial; });
    }
    return {};
}

GLboolean apply_is_transform_feedback(Context& context, GLuint name) {
    return context.feedbacks->objects.find(name) != nullptr;
}

Error apply_bind_transform_feedback(Context& context, GLenum target, GLuint name) {
    TransformFeedbacks& feedbacks = *context.feedbacks;
    if (target != GL_TRANSFORM_FEEDBACK) return {GL_INVALID_ENUM, "target must be TRANSFORM_FEEDBACK"};
    if (feedbacks.bound->is_capturing()) return {GL_INVALID_OPERATION, "transform feedback is active and not paused"};
    if (name != 0 && !feedbacks.objects.contains(name)) {
        return {GL_INVALID_OPERATION, "id is not from glGenTransformFeedbacks"};
    }
    change_feedback(context, [&](TransformFeedback&) {
        feedbacks.bound = name == 0 ? feedbacks.initial : feedbacks.objects.find_or_create(name, name);
    });
    return {};
}

Error apply_draw_transform_feedback(Context& context, GLenum mode, GLuint name) {
    const auto feedback = name == 0 ? context.feedbacks->initial : context.feedbacks->objects.find(name);
    if (!feedback) return {GL_INVALID_VALUE, "id is not a transform feedback object"};
    if (!feedback->final_vertices) return {GL_INVALID_OPERATION, "transform feedback has never ended on this object"};
    const ArrayDraw draw{mode, 0, GLsizei(*feedback->final_vertices)};
    if (const Error error = check_array_draw(context, draw)) return error;
    execute_array_draw(context, draw);
    return {};
}

}  // namespace rastrum::gl
