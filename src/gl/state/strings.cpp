#include <string>

#include "base/settings.h"
#include "gl/context.h"
#include "gl/embedding.h"

namespace rastrum::gl {
namespace {

constexpr const char* kExtensions =
#include "gl/extension_list.inc"
    ;

const char* find_string(GLenum name) {
    switch (name) {
        case GL_VENDOR: return vendor_name();
        case GL_RENDERER: return renderer_name();
        case GL_VERSION: return "1.5 Rastrum " RASTRUM_VERSION;
        case GL_EXTENSIONS: return kExtensions;
        default: return nullptr;
    }
}

}  // namespace

const char* vendor_name() { return "Rastrum"; }

const char* renderer_name() {
    static const auto* const kName = new std::string("Rastrum (" + std::string(isa_name(active_isa())) + ")");
    return kName->c_str();
}

const GLubyte* apply_get_string(Context& context, GLenum name) {
    const char* const text = find_string(name);
    check(context, require(text != nullptr, GL_INVALID_ENUM, "name must be VENDOR, RENDERER, VERSION or EXTENSIONS"));
    return reinterpret_cast<const GLubyte*>(text);
}

}  // namespace rastrum::gl
