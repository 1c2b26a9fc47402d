// Transform feedback. GL 3.3 §2.15, and ARB_transform_feedback2
#pragma once

#include <array>
#include <memory>

#include "gl/buffer.h"
#include "gl/name_table.h"

namespace rastrum::gl {

inline constexpr int kMaxFeedbackBuffers = 4;

struct TransformFeedback {
    explicit TransformFeedback(GLuint feedback_name) : name(feedback_name) {}

    bool is_capturing() const { return active && !paused; }

    const GLuint name;
    std::array<BufferRange, kMaxFeedbackBuffers> ranges;
    bool active = false, paused = false;
};

// Contexts do not share them.
struct TransformFeedbacks {
    NameTable<TransformFeedback> objects;
    const std::shared_ptr<TransformFeedback> initial = std::make_shared<TransformFeedback>(0);
    std::shared_ptr<TransformFeedback> bound = initial;
};

}  // namespace rastrum::gl
