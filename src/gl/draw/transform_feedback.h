// Transform feedback. GL 3.3 §2.15, and ARB_transform_feedback2
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>

#include "gl/buffer.h"
#include "gl/name_table.h"

namespace rastrum::engine {
struct DrawCall;
}

namespace rastrum::gl {

struct Executable;
struct ProgramObject;

inline constexpr int kMaxFeedbackBuffers = 4;

struct TransformFeedback {
    explicit TransformFeedback(GLuint feedback_name) : name(feedback_name) {}

    bool is_active() const { return executable != nullptr; }
    bool is_capturing() const { return is_active() && !paused; }

    const GLuint name;
    std::array<BufferRange, kMaxFeedbackBuffers> ranges;

    // From glBeginTransformFeedback to glEndTransformFeedback.
    std::shared_ptr<ProgramObject> program;
    std::shared_ptr<Executable> executable;
    GLenum mode = GL_POINTS;
    bool paused = false;
    uint64_t vertices = 0;  // Written so far.

    std::optional<uint64_t> final_vertices;  // At the last glEndTransformFeedback.
};

// Contexts do not share them.
struct TransformFeedbacks {
    // Whether any has begun with the program and not ended, be it paused or unbound.
    bool use(const ProgramObject& program) const;

    NameTable<TransformFeedback> objects;
    const std::shared_ptr<TransformFeedback> initial = std::make_shared<TransformFeedback>(0);
    std::shared_ptr<TransformFeedback> bound = initial;
};

// Whether a draw must go through capture_primitives: to be written to buffers, or to be counted by a query.
bool observes_primitives(const Context& context);
void capture_primitives(Context& context, engine::Renderer& renderer, const engine::DrawCall& call);

// While capturing, how many more vertices every buffer has room for.
uint64_t capture_room(const Context& context);

}  // namespace rastrum::gl
