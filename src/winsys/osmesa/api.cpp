// The functions of GL/osmesa.h.
#include <exception>
#include <string>
#include <vector>

#include "base/log.h"
#include "winsys/context.h"
#include "winsys/exports.h"
#include "winsys/functions.h"
#include "winsys/handle_table.h"
#include "winsys/osmesa/buffer.h"
#include "winsys/wishes.h"

namespace rastrum::winsys::osmesa {
namespace {

struct OsContext : Context {
    GLenum format = OSMESA_RGBA;
    GLenum type = GL_UNSIGNED_BYTE;
    gl::Visual visual;
    std::shared_ptr<ClientBuffer> buffer = std::make_shared<ClientBuffer>();
    std::shared_ptr<Surface> surface;
    std::vector<std::byte> depth_copy;

    Rect bounds() const { return surface ? surface->bounds() : Rect{}; }
};

HandleTable<OsContext>& contexts() {
    static auto& table = *new HandleTable<OsContext>;
    return table;
}

// OSMesa reports any failure as zero.
template <auto function>
struct Quiet;

template <class Result, class... Arguments, Result (*function)(Arguments...)>
struct Quiet<function> {
    static Result call(Arguments... arguments) {
        try {
            return function(arguments...);
        } catch (const std::exception&) {
            return Result();
        }
    }
};

// Sets one attribute of a new context. False if it is unknown or its value is wrong.
bool set_attribute(OsContext& context, gl::ContextRequest& request, int name, int value) {
    using Api = gl::ContextRequest::Api;
    switch (name) {
        case OSMESA_FORMAT: context.format = value; return is_pixel_format(value);
        case OSMESA_DEPTH_BITS:
            context.visual.depth = value > 16 ? formats::kDepth24 : value > 0 ? formats::kDepth16 : Format{};
            break;
        case OSMESA_STENCIL_BITS: context.visual.stencil = value > 0; break;
        case OSMESA_ACCUM_BITS: context.visual.accumulation = value > 0; break;
        case OSMESA_PROFILE:
            request.api = value == OSMESA_CORE_PROFILE ? Api::core : Api::compatibility;
            return value == OSMESA_CORE_PROFILE || value == OSMESA_COMPAT_PROFILE;
        case OSMESA_CONTEXT_MAJOR_VERSION: request.major = value; break;
        case OSMESA_CONTEXT_MINOR_VERSION: request.minor = value; break;
        default: return false;
    }
    return value >= 0;
}

OSMesaContext create_context_with(const int* attributes, OSMesaContext share_handle) {
    const auto context = std::make_shared<OsContext>();
    context->flushes_on_release = false;
    const auto share = contexts().find(share_handle);
    gl::ContextRequest request{.share = share ? share->gl.get() : nullptr};
    bool is_valid = share || !share_handle;
    for_each_attribute(attributes, 0,
                       [&](int name, int value) { is_valid &= set_attribute(*context, request, name, value); });
    if (is_valid && is_defined_version(request)) context->gl = gl::create_context(request);
    return context->gl ? reinterpret_cast<OSMesaContext>(contexts().add(context)) : nullptr;
}

OSMesaContext create_context_ext(GLenum format, GLint depth, GLint stencil, GLint accumulation, OSMesaContext share) {
    const int attributes[] = {OSMESA_FORMAT, int(format),       OSMESA_DEPTH_BITS, depth, OSMESA_STENCIL_BITS,
                              stencil,       OSMESA_ACCUM_BITS, accumulation,      0};
    return create_context_with(attributes, share);
}

OSMesaContext create_plain_context(GLenum format, OSMesaContext share) {
    return create_context_ext(format, 24, 8, 0, share);
}

void destroy_context(OSMesaContext handle) {
    const auto context = contexts().remove(handle);
    if (context && context == current().context) make_current({});
}

GLboolean bind_context(OSMesaContext handle, void* pixels, GLenum type, GLsizei width, GLsizei height) {
    if (!handle && !pixels) return !current_context<OsContext>() || make_current({});
    const auto context = contexts().find(handle);
    if (!context || !pixels || is_current_to_another_thread(*context)) return GL_FALSE;
    const std::optional<Format> format = client_format(context->format, type);
    const Rect bounds{0, 0, width, height};
    if (!format || bounds.empty() || std::max(width, height) > engine::kMaxImageSize) return GL_FALSE;

    if (context->bounds() != bounds || context->type != type) {
        context->visual.color = image_format(*format);
        context->surface = std::make_shared<Surface>(context->visual, Size{width, height}, context->buffer);
    }
    context->type = type;
    context->buffer->pixels = pixels;
    context->buffer->format = *format;
    return make_current({context, context->surface, context->surface});
}

OSMesaContext get_current_context() { return reinterpret_cast<OSMesaContext>(current_context<OsContext>().get()); }

void pixel_store(GLint name, GLint value) {
    const auto context = current_context<OsContext>();
    if (!context) return;
    if (name == OSMESA_ROW_LENGTH && value >= 0)
        context->buffer->row_length = value;
    else if (name == OSMESA_Y_UP)
        context->buffer->y_up = value != 0;
    else
        log_line("OSMesaPixelStore: unknown parameter or negative row length");
}

void get_integer(GLint name, GLint* value) {
    const auto context = current_context<OsContext>();
    switch (name) {
        case OSMESA_MAX_WIDTH:
        case OSMESA_MAX_HEIGHT: *value = engine::kMaxImageSize; break;
        case OSMESA_WIDTH: *value = context ? context->bounds().width() : 0; break;
        case OSMESA_HEIGHT: *value = context ? context->bounds().height() : 0; break;
        case OSMESA_FORMAT: *value = context ? context->format : 0; break;
        case OSMESA_TYPE: *value = context ? context->type : 0; break;
        case OSMESA_ROW_LENGTH: *value = context ? context->buffer->row_length : 0; break;
        case OSMESA_Y_UP: *value = context && context->buffer->y_up; break;
        default: log_line("OSMesaGetIntegerv: unknown parameter");
    }
}

GLboolean get_color_buffer(OSMesaContext handle, GLint* width, GLint* height, GLint* format, void** pixels) {
    const auto context = contexts().find(handle);
    const bool has_buffer = context && context->surface;
    *width = has_buffer ? context->bounds().width() : 0;
    *height = has_buffer ? context->bounds().height() : 0;
    *format = has_buffer ? context->format : 0;
    *pixels = has_buffer ? context->buffer->pixels : nullptr;
    return has_buffer;
}

// Gives a copy, of 16-bit values or of 24 bits in 32, that lasts until the next such call.
GLboolean get_depth_buffer(OSMesaContext handle, GLint* width, GLint* height, GLint* bytes, void** values) {
    *width = *height = *bytes = 0;
    *values = nullptr;
    const auto context = contexts().find(handle);
    const ImagePointer depth = context && context->surface ? context->surface->depth() : nullptr;
    if (!depth) return GL_FALSE;
    const Format format =
        depth->format() == formats::kDepth16 ? array_format(ChannelType::unorm, 16, 1) : depth->format();
    const ptrdiff_t pitch = ptrdiff_t{depth->width()} * format.bytes;
    context->depth_copy.resize(pitch * depth->height());
    context->buffer->copy(depth, gl::renderer(*context->gl), {context->depth_copy.data(), pitch, format});
    *width = depth->width();
    *height = depth->height();
    *bytes = format.bytes;
    *values = context->depth_copy.data();
    return GL_TRUE;
}

OSMESAproc get_proc_address(const char* name) {
    return name ? reinterpret_cast<OSMESAproc>(rastrum_osmesa_function(name)) : nullptr;
}

void color_clamp(GLboolean enable) {
    const auto context = current_context<OsContext>();
    if (!enable && context && context->type == GL_FLOAT) log_line("OSMesaColorClamp: colours are always clamped");
}

void postprocess(OSMesaContext /*context*/, const char* filter, unsigned level) {
    if (filter && level != 0) log_line(std::string("OSMesaPostprocess: there is no filter ") + filter);
}

}  // namespace
}  // namespace rastrum::winsys::osmesa

#define RASTRUM_OSMESA(name, function) RASTRUM_FUNCTION(name, &Quiet<function>::call)

void* rastrum_osmesa_function(const char* name) {
    using namespace rastrum::winsys;
    using namespace osmesa;
    if (name[0] == 'g') return find_gl_function(name);
    return find_function(name, {
                                   RASTRUM_OSMESA(OSMesaCreateContext, create_plain_context),
                                   RASTRUM_OSMESA(OSMesaCreateContextExt, create_context_ext),
                                   RASTRUM_OSMESA(OSMesaCreateContextAttribs, create_context_with),
                                   RASTRUM_OSMESA(OSMesaDestroyContext, destroy_context),
                                   RASTRUM_OSMESA(OSMesaMakeCurrent, bind_context),
                                   RASTRUM_OSMESA(OSMesaGetCurrentContext, get_current_context),
                                   RASTRUM_OSMESA(OSMesaPixelStore, pixel_store),
                                   RASTRUM_OSMESA(OSMesaGetIntegerv, get_integer),
                                   RASTRUM_OSMESA(OSMesaGetColorBuffer, get_color_buffer),
                                   RASTRUM_OSMESA(OSMesaGetDepthBuffer, get_depth_buffer),
                                   RASTRUM_OSMESA(OSMesaGetProcAddress, get_proc_address),
                                   RASTRUM_OSMESA(OSMesaColorClamp, color_clamp),
                                   RASTRUM_OSMESA(OSMesaPostprocess, postprocess),
                               });
}
