// glGet for buffers, vertex array objects, transform feedback and indexed state. GL 3.3 §6.2
#include "gl/draw/get.h"

#include "gl/context.h"
#include "gl/draw/queries.h"
#include "gl/draw/transform_feedback.h"
#include "gl/state/enums.h"

namespace rastrum::gl {
namespace {

bool get_draw_limit(GLenum name, Answer& answer) {
    switch (name) {
        case GL_MAX_VERTEX_ATTRIBS: return answer.set(kMaxGenericAttributes);
        case GL_MAX_ELEMENT_INDEX: return answer.set(std::numeric_limits<GLint>::max());
        case GL_MAX_UNIFORM_BUFFER_BINDINGS: return answer.set(kMaxUniformBufferBindings);
        case GL_UNIFORM_BUFFER_OFFSET_ALIGNMENT: return answer.set(kUniformBufferAlignment);
        case GL_MIN_MAP_BUFFER_ALIGNMENT: return answer.set(Memory::kAlignment);
        case GL_MAX_DUAL_SOURCE_DRAW_BUFFERS:
        case GL_MAX_SAMPLE_MASK_WORDS: return answer.set(1);
        case GL_MAX_SERVER_WAIT_TIMEOUT: return answer.set(std::numeric_limits<GLint>::max());  // It never waits.
        default: return false;
    }
}

}  // namespace

bool answer_draw_state(const Context& context, GLenum name, Answer& answer) {
    const TransformFeedback& feedback = *context.feedbacks->bound;
    switch (name) {
        case GL_VERTEX_ARRAY_BINDING: return answer.set(context.arrays.bound->name);
        case GL_PRIMITIVE_RESTART_INDEX:
        case GL_PRIMITIVE_RESTART_INDEX_NV: return answer.set(GLint(context.arrays.restart_index));
        case GL_TRANSFORM_FEEDBACK_BINDING: return answer.set(feedback.name);
        case GL_TRANSFORM_FEEDBACK_ACTIVE: return answer.set(feedback.is_active());
        case GL_TRANSFORM_FEEDBACK_PAUSED: return answer.set(feedback.paused);
        case GL_QUADS_FOLLOW_PROVOKING_VERTEX_CONVENTION:
            return context.profile.is_compatibility() && answer.set(false);
        case GL_TIMESTAMP: return answer.set(timestamp());
        default: return get_buffer_binding(context, name, answer) || get_draw_limit(name, answer);
    }
}

bool answer_color_mask(uint8_t mask, Answer& answer) {
    return answer.set(has_bit(mask, 0), has_bit(mask, 1), has_bit(mask, 2), has_bit(mask, 3));
}

Error query_indexed_state(const Context& context, GLenum name, GLuint index, Answer& answer) {
    if (!context.profile.defines(name)) return kBadNameError;
    if (name == GL_SAMPLE_MASK_VALUE) {
        if (index != 0) return kBadSampleMaskWordError;
        answer.set(GLint(context.multisample.sample_mask));
    } else if (name == GL_BLEND || name == GL_COLOR_WRITEMASK) {
        if (index >= kMaxBlendSwitches) return kBadDrawBufferIndexError;
        name == GL_BLEND ? answer.set(context.enabled[Capability::blend0 + int(index)])
                         : answer_color_mask(context.color.write_masks[index], answer);
    } else {
        return get_indexed_buffer_binding(context, name, index, answer);
    }
    return {};
}

}  // namespace rastrum::gl
