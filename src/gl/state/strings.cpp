#include "gl/state/strings.h"

#include <string>

#include "base/settings.h"
#include "gl/context.h"
#include "gl/embedding.h"
#include "gl/program/assembly/assembly_state.h"

namespace rastrum::gl {
namespace {

const char* version_string(Api api) {
    switch (api) {
        case Api::core: return "3.3 (Core Profile) Rastrum " RASTRUM_VERSION;
        case Api::es1: return "OpenGL ES-CM 1.1 Rastrum " RASTRUM_VERSION;
        case Api::es3: return "OpenGL ES 3.0 Rastrum " RASTRUM_VERSION;
        default: return "3.3 (Compatibility Profile) Rastrum " RASTRUM_VERSION;
    }
}

const char* language_string(Api api) {
    if (api == Api::es1) return nullptr;
    return api == Api::es3 ? "OpenGL ES GLSL ES 3.00" : "3.30";
}

template <Api api>
const char* joined_extensions() {
    static const auto* const kText = [] {
        auto* const text = new std::string;
        for (const char* name : Profile{{}, api}.extensions()) text->append(name).push_back(' ');
        return text;
    }();
    return kText->c_str();
}

const char* extensions_string(Api api) {
    switch (api) {
        case Api::core: return nullptr;
        case Api::es1: return joined_extensions<Api::es1>();
        case Api::es3: return joined_extensions<Api::es3>();
        default: return joined_extensions<Api::compatibility>();
    }
}

const char* find_string(const Context& context, GLenum name) {
    switch (name) {
        case GL_VENDOR: return vendor_name();
        case GL_RENDERER: return renderer_name();
        case GL_VERSION: return version_string(context.profile.api);
        case GL_SHADING_LANGUAGE_VERSION: return language_string(context.profile.api);
        case GL_EXTENSIONS: return extensions_string(context.profile.api);
        case GL_PROGRAM_ERROR_STRING_ARB:
            return context.profile.is_compatibility() ? context.assembly->log.c_str() : nullptr;
        default: return nullptr;
    }
}

GLbitfield flag_bits(const ContextFlags& flags) {
    return (flags.forward_compatible ? GL_CONTEXT_FLAG_FORWARD_COMPATIBLE_BIT : 0) |
           (flags.debug ? GL_CONTEXT_FLAG_DEBUG_BIT : 0) |
           (flags.robust_access ? GL_CONTEXT_FLAG_ROBUST_ACCESS_BIT : 0);
}

}  // namespace

const char* vendor_name() { return "Rastrum"; }

const char* renderer_name() {
    static const auto* const kName = new std::string("Rastrum (" + std::string(isa_name(active_isa())) + ")");
    return kName->c_str();
}

bool answer_profile_state(const Profile& profile, GLenum name, Answer& answer) {
    switch (name) {
        case GL_MAJOR_VERSION: return answer.set(profile.major_version());
        case GL_MINOR_VERSION: return answer.set(profile.minor_version());
        case GL_NUM_EXTENSIONS: return answer.set(profile.extensions().size());
        case GL_CONTEXT_FLAGS: return answer.set(flag_bits(profile));
        case GL_CONTEXT_PROFILE_MASK:
            return answer.set(profile.is_core() ? GL_CONTEXT_CORE_PROFILE_BIT : GL_CONTEXT_COMPATIBILITY_PROFILE_BIT);
        case GL_RESET_NOTIFICATION_STRATEGY:
            return answer.set(profile.notifies_reset ? GL_LOSE_CONTEXT_ON_RESET : GL_NO_RESET_NOTIFICATION);
        default: return false;
    }
}

const GLubyte* apply_get_string(Context& context, GLenum name) {
    const char* const text = find_string(context, name);
    const char* const reason = name == GL_EXTENSIONS ? "the core profile lists its extensions through glGetStringi"
                                                     : "the context has no string of that name";
    check(context, require(text != nullptr, GL_INVALID_ENUM, reason));
    return reinterpret_cast<const GLubyte*>(text);
}

Error validate_get_stringi(const Context& context, GLenum name, GLuint index) {
    if (name != GL_EXTENSIONS) return {GL_INVALID_ENUM, "name must be EXTENSIONS"};
    return require(index < context.profile.extensions().size(), GL_INVALID_VALUE, "index is not below NUM_EXTENSIONS");
}
const GLubyte* apply_get_stringi(Context& context, GLenum, GLuint index) {
    return reinterpret_cast<const GLubyte*>(context.profile.extensions()[index]);
}

}  // namespace rastrum::gl
