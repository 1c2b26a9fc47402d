// Naming, binding and deleting textures: GL 2.1 §3.8.12.
#include <algorithm>
#include <vector>

#include "gl/context.h"
#include "gl/image/framebuffer/framebuffer.h"
#include "gl/image/private.h"
#include "gl/image/texture/object.h"
#include "gl/list/record.h"

namespace rastrum::gl {
namespace {

void unbind_texture(Context& context, const std::shared_ptr<TextureObject>& texture) {
    const int target = int(texture->target);
    for (TextureBindings& unit : context.images.units)
        if (unit[target] == texture)
            context.dirty.assign(unit[target], context.images.default_textures[target], Dirty::textures);
    detach_from_bound_framebuffers(context, [&](const Attachment& each) { return each.texture == texture; });
}

}  // namespace

Error apply_gen_textures(Context& context, GLsizei count, GLuint* names) {
    if (count < 0) return kNegativeCountError;
    if (names) context.images.shared->textures.generate({names, size_t(count)});
    return {};
}

Error apply_delete_textures(Context& context, GLsizei count, const GLuint* names) {
    if (count < 0) return kNegativeCountError;
    for (GLsizei i = 0; names && i < count; ++i)
        if (const auto texture = context.images.shared->textures.remove(names[i])) unbind_texture(context, texture);
    return {};
}

GLboolean apply_is_texture(Context& context, GLuint name) {
    return context.images.shared->textures.find(name) != nullptr;
}

Error apply_bind_texture(Context& context, GLenum target_name, GLuint name) {
    const std::optional<TextureTarget> target = find_texture_target(context.profile, target_name);
    if (!target) return kBadTextureTarget;
    ImageState& images = context.images;
    if (name != 0 && context.profile.is_core() && !images.shared->textures.contains(name))
        return {GL_INVALID_OPERATION, "the name did not come from glGenTextures"};
    const auto texture =
        name == 0 ? images.default_textures[int(*target)] : images.shared->textures.find_or_create(name, name, *target);
    if (texture->target != *target) return {GL_INVALID_OPERATION, "the texture was first bound to another target"};
    context.dirty.assign(images.units[context.active_texture][int(*target)], texture, Dirty::textures);
    images.own->units_ever_bound = std::max(images.own->units_ever_bound, context.active_texture + 1);
    images.shared->note_binding(context.dirty);
    return {};
}

Error validate_are_textures_resident(const Context& context, GLsizei count, const GLuint* names, GLboolean*) {
    if (count < 0) return kNegativeCountError;
    const auto exists = [&](GLuint name) { return context.images.shared->textures.find(name) != nullptr; };
    return require(!names || std::all_of(names, names + count, exists), GL_INVALID_VALUE, "a name is not a texture");
}

// Every texture is in the one memory that there is, and then the array of answers is left alone.
GLboolean apply_are_textures_resident(Context&, GLsizei, const GLuint*, GLboolean*) { return GL_TRUE; }

Error apply_prioritize_textures(Context& context, GLsizei count, const GLuint* names, const GLfloat* priorities) {
    if (count < 0) return kNegativeCountError;
    for (GLsizei i = 0; names && priorities && i < count; ++i) {
        const auto texture = context.images.shared->textures.find(names[i]);
        if (!texture) continue;
        TextureParameters parameters = texture->parameters();
        parameters.priority = saturate(priorities[i]);
        texture->set_parameters(context, parameters);
    }
    return {};
}

void compile_prioritize_textures(Context& context, GLsizei count, const GLuint* names, const GLfloat* priorities) {
    const size_t size = names && priorities ? std::max(count, 0) : 0;
    record(context, [count, name_copy = std::vector(names, names + size),
                     priority_copy = std::vector(priorities, priorities + size)](Context& caller) {
        check(caller, apply_prioritize_textures(caller, count, name_copy.data(), priority_copy.data()));
    });
}

}  // namespace rastrum::gl
