// Naming, binding and deleting sampler objects: GL 3.3 §3.8.2.
#include "gl/context.h"
#include "gl/image/private.h"
#include "gl/image/texture/object.h"

namespace rastrum::gl {

Error apply_gen_samplers(Context& context, GLsizei count, GLuint* names) {
    if (count < 0) return kNegativeCountError;
    if (!names) return {};
    NameTable<SamplerObject>& samplers = context.images.shared->samplers;
    samplers.generate({names, size_t(count)});
    for (GLsizei i = 0; i < count; ++i) samplers.find_or_create(names[i], names[i]);
    return {};
}

Error apply_delete_samplers(Context& context, GLsizei count, const GLuint* names) {
    if (count < 0) return kNegativeCountError;
    for (GLsizei i = 0; names && i < count; ++i) {
        const auto sampler = context.images.shared->samplers.remove(names[i]);
        for (std::shared_ptr<SamplerObject>& bound : context.images.samplers)
            if (bound == sampler) context.dirty.assign(bound, {}, Dirty::textures);
    }
    return {};
}

GLboolean apply_is_sampler(Context& context, GLuint name) {
    return context.images.shared->samplers.find(name) != nullptr;
}

Error apply_bind_sampler(Context& context, GLuint unit, GLuint name) {
    if (unit >= kMaxTextureImageUnits) return {GL_INVALID_VALUE, "there is no such texture unit"};
    ImageState& images = context.images;
    const auto sampler = images.shared->samplers.find(name);
    if (!sampler && name != 0) return {GL_INVALID_OPERATION, "the name did not come from glGenSamplers"};
    context.dirty.assign(images.samplers[unit], sampler, Dirty::textures);
    images.shared->note_binding(context.dirty);
    return {};
}

}  // namespace rastrum::gl
