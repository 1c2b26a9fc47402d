// Making, describing and showing surfaces: EGL 1.5 §3.5, §3.6 and §3.10.
#include <GL/gl.h>
#include <GL/glext.h>

#include <algorithm>
#include <utility>

#include "winsys/egl/objects.h"
#include "winsys/wishes.h"
#include "winsys/x11/target.h"

namespace rastrum::winsys::egl {
namespace {

using SurfaceAttributes = std::map<EGLint, EGLint>;
using TargetKind = x11::Target::Kind;

bool is_among(int value, std::initializer_list<int> values) { return std::ranges::find(values, value) != values.end(); }

SurfaceAttributes default_attributes(EGLint type) {
    SurfaceAttributes attributes{
        {EGL_GL_COLORSPACE, EGL_GL_COLORSPACE_LINEAR},
        {EGL_VG_COLORSPACE, EGL_VG_COLORSPACE_sRGB},
        {EGL_VG_ALPHA_FORMAT, EGL_VG_ALPHA_FORMAT_NONPRE},
        {EGL_RENDER_BUFFER, type == EGL_PIXMAP_BIT ? EGL_SINGLE_BUFFER : EGL_BACK_BUFFER},
    };
    if (type == EGL_PBUFFER_BIT)
        attributes.insert({{EGL_WIDTH, 0},
                           {EGL_HEIGHT, 0},
                           {EGL_LARGEST_PBUFFER, EGL_FALSE},
                           {EGL_TEXTURE_FORMAT, EGL_NO_TEXTURE},
                           {EGL_TEXTURE_TARGET, EGL_NO_TEXTURE},
                           {EGL_MIPMAP_TEXTURE, EGL_FALSE},
                           {EGL_MIPMAP_LEVEL, 0}});
    return attributes;
}

void check_attribute(const Config& config, EGLint type, int name, int value) {
    const auto one_of = [&](std::initializer_list<int> values) { require(is_among(value, values), EGL_BAD_ATTRIBUTE); };
    switch (name) {
        case EGL_WIDTH:
        case EGL_HEIGHT: return require(value >= 0, EGL_BAD_PARAMETER);
        case EGL_GL_COLORSPACE:
            one_of({EGL_GL_COLORSPACE_LINEAR, EGL_GL_COLORSPACE_SRGB});
            return require(value == EGL_GL_COLORSPACE_LINEAR || config.can_be_srgb(), EGL_BAD_MATCH);
        case EGL_VG_COLORSPACE: return require(value == EGL_VG_COLORSPACE_sRGB, EGL_BAD_MATCH);
        case EGL_VG_ALPHA_FORMAT: return require(value == EGL_VG_ALPHA_FORMAT_NONPRE, EGL_BAD_MATCH);
        case EGL_RENDER_BUFFER:
            require(type == EGL_WINDOW_BIT, EGL_BAD_ATTRIBUTE);
            return one_of({EGL_BACK_BUFFER, EGL_SINGLE_BUFFER});
        case EGL_TEXTURE_FORMAT:
            require(value == EGL_NO_TEXTURE || config.samples() == 0, EGL_BAD_ATTRIBUTE);
            return one_of({EGL_NO_TEXTURE, EGL_TEXTURE_RGB, EGL_TEXTURE_RGBA});
        case EGL_TEXTURE_TARGET: return one_of({EGL_NO_TEXTURE, EGL_TEXTURE_2D});
        default: return require(name != EGL_MIPMAP_LEVEL, EGL_BAD_ATTRIBUTE);
    }
}

template <class Word>
SurfaceAttributes parse_attributes(const EglDisplay& display, const Config& config, EGLint type, const Word* list) {
    require((surface_types(display, config) & type) != 0, EGL_BAD_MATCH);
    SurfaceAttributes attributes = default_attributes(type);
    for_each_attribute(list, EGL_NONE, [&](int name, int value) {
        require(attributes.contains(name), EGL_BAD_ATTRIBUTE);
        check_attribute(config, type, name, value);
        attributes[name] = value;
    });
    return attributes;
}

gl::Visual visual_of(const Config& config, const SurfaceAttributes& attributes) {
    gl::Visual visual = config.visual;
    visual.srgb = attributes.at(EGL_GL_COLORSPACE) == EGL_GL_COLORSPACE_SRGB;
    return visual;
}

EGLSurface add_surface(EglDisplay& display, const std::shared_ptr<EglSurface>& surface, const Config& config,
                       EGLint type, SurfaceAttributes attributes) {
    surface->config = &config;
    surface->type = type;
    surface->attributes = std::move(attributes);
    return display.surfaces.add(surface);
}

EGLSurface create_pbuffer_surface(EGLDisplay handle, EGLConfig config_handle, const EGLint* list) {
    EglDisplay& display = initialized_display(handle);
    const Config& config = find_config(config_handle);
    SurfaceAttributes attributes = parse_attributes(display, config, EGL_PBUFFER_BIT, list);
    require((attributes[EGL_TEXTURE_FORMAT] == EGL_NO_TEXTURE) == (attributes[EGL_TEXTURE_TARGET] == EGL_NO_TEXTURE),
            EGL_BAD_MATCH);
    const Size wanted{attributes[EGL_WIDTH], attributes[EGL_HEIGHT]};
    const Size size = config.largest_within(wanted);
    require(size == wanted || attributes[EGL_LARGEST_PBUFFER], EGL_BAD_ALLOC);
    const auto surface = std::make_shared<EglSurface>(visual_of(config, attributes), size);
    // EGL calls a pbuffer's one colour buffer the back one, and programs written against Mesa call it the front.
    surface->merge_color_buffers();
    return add_surface(display, surface, config, EGL_PBUFFER_BIT, std::move(attributes));
}

template <EGLint type, class Word>
EGLSurface create_native_surface(EGLDisplay handle, EGLConfig config_handle, XID drawable, const Word* list) {
    constexpr bool is_window = type == EGL_WINDOW_BIT;
    constexpr EGLint bad_drawable = is_window ? EGL_BAD_NATIVE_WINDOW : EGL_BAD_NATIVE_PIXMAP;
    EglDisplay& display = initialized_display(handle);
    require(display.has_windows(), bad_drawable);
    const Config& config = find_config(config_handle);
    SurfaceAttributes attributes = parse_attributes(display, config, type, list);
    const auto target =
        x11::Target::open(display.connection(), drawable, is_window ? TargetKind::window : TargetKind::pixmap);
    require(target != nullptr, bad_drawable);
    for (const auto& [other_handle, other] : display.surfaces.entries())
        require(!other->target || other->target->id() != drawable, EGL_BAD_ALLOC);

    gl::Visual visual = target->adapt(visual_of(config, attributes));
    visual.double_buffered = attributes[EGL_RENDER_BUFFER] == EGL_BACK_BUFFER;
    const auto surface = std::make_shared<EglSurface>(visual, target->last_size(), target);
    surface->target = target;
    if (!is_window) with_renderer([&](engine::Renderer& renderer) { surface->fetch_front(renderer); });
    return add_surface(display, surface, config, type, std::move(attributes));
}

template <EGLint type, class Word>
EGLSurface create_platform_surface(EGLDisplay handle, EGLConfig config, void* drawable, const Word* list) {
    const bool is_xid = drawable && initialized_display(handle).has_windows();
    return create_native_surface<type>(handle, config, is_xid ? *static_cast<XID*>(drawable) : None, list);
}

EGLSurface create_pbuffer_from_client_buffer(EGLDisplay handle, EGLenum /*type*/, EGLClientBuffer /*buffer*/,
                                             EGLConfig /*config*/, const EGLint* /*list*/) {
    initialized_display(handle);
    throw Error{EGL_BAD_PARAMETER};  // The only kind of client buffer is OpenVG's.
}

EGLBoolean destroy_surface(EGLDisplay handle, EGLSurface surface) {
    require(initialized_display(handle).surfaces.remove(surface) != nullptr, EGL_BAD_SURFACE);
    return EGL_TRUE;
}

EGLint swap_behavior(const EglSurface& surface) {
    const bool swaps = surface.type == EGL_WINDOW_BIT && surface.visual().double_buffered;
    return swaps ? EGL_BUFFER_DESTROYED : EGL_BUFFER_PRESERVED;
}

EGLBoolean query_surface(EGLDisplay handle, EGLSurface surface_handle, EGLint attribute, EGLint* value) {
    const auto surface = find_surface(initialized_display(handle), surface_handle);
    switch (attribute) {
        case EGL_CONFIG_ID: return answer(value, surface->config->id);
        case EGL_WIDTH: return answer(value, surface->native_size().width);
        case EGL_HEIGHT: return answer(value, surface->native_size().height);
        case EGL_HORIZONTAL_RESOLUTION:
        case EGL_VERTICAL_RESOLUTION:
        case EGL_PIXEL_ASPECT_RATIO: return answer(value, EGL_UNKNOWN);
        case EGL_MULTISAMPLE_RESOLVE: return answer(value, EGL_MULTISAMPLE_RESOLVE_DEFAULT);
        case EGL_SWAP_BEHAVIOR: return answer(value, swap_behavior(*surface));
        default: break;
    }
    if (surface->attributes.contains(attribute)) return answer(value, surface->attributes[attribute]);
    // Asking another surface for a pbuffer's attribute is no error, and leaves the value alone.
    require(default_attributes(EGL_PBUFFER_BIT).contains(attribute), EGL_BAD_ATTRIBUTE);
    return EGL_TRUE;
}

EGLBoolean set_surface_attribute(EGLDisplay handle, EGLSurface surface_handle, EGLint attribute, EGLint value) {
    const auto surface = find_surface(initialized_display(handle), surface_handle);
    switch (attribute) {
        case EGL_MIPMAP_LEVEL:
            if (surface->type == EGL_PBUFFER_BIT) surface->attributes[attribute] = value;
            break;
        case EGL_MULTISAMPLE_RESOLVE:
            require(value != EGL_MULTISAMPLE_RESOLVE_BOX, EGL_BAD_MATCH);
            require(value == EGL_MULTISAMPLE_RESOLVE_DEFAULT, EGL_BAD_PARAMETER);
            break;
        case EGL_SWAP_BEHAVIOR:
            require(is_among(value, {EGL_BUFFER_DESTROYED, EGL_BUFFER_PRESERVED}), EGL_BAD_PARAMETER);
            require(is_among(value, {EGL_BUFFER_DESTROYED, swap_behavior(*surface)}), EGL_BAD_MATCH);
            break;
        default: throw Error{EGL_BAD_ATTRIBUTE};
    }
    return EGL_TRUE;
}

std::shared_ptr<EglSurface> find_texture_surface(EGLDisplay handle, EGLSurface surface_handle, EGLint buffer) {
    auto surface = find_surface(initialized_display(handle), surface_handle);
    require(buffer == EGL_BACK_BUFFER, EGL_BAD_PARAMETER);
    require(surface->type == EGL_PBUFFER_BIT, EGL_BAD_SURFACE);
    require(surface->attributes[EGL_TEXTURE_FORMAT] != EGL_NO_TEXTURE, EGL_BAD_MATCH);
    return surface;
}

GLuint bound_name(GLenum binding) {
    GLint name = 0;
    RASTRUM_GL(glGetIntegerv)(binding, &name);
    return GLuint(name);
}

void copy_to_bound_texture(const std::shared_ptr<EglSurface>& surface, const EglContext& context) {
    const Binding& binding = current();
    const bool has_one_binding = context.api == EGL_OPENGL_ES_API && context.major_version == 1;
    const GLenum target = has_one_binding ? GL_FRAMEBUFFER : GL_READ_FRAMEBUFFER;
    const GLuint framebuffer = bound_name(has_one_binding ? GL_FRAMEBUFFER_BINDING : GL_READ_FRAMEBUFFER_BINDING);
    RASTRUM_GL(glBindFramebuffer)(target, 0);
    gl::make_current(context.gl.get(), binding.draw, surface);
    const bool has_alpha =
        surface->attributes[EGL_TEXTURE_FORMAT] == EGL_TEXTURE_RGBA && surface->config->color_bits(3) != 0;
    const GLenum format = has_alpha ? GL_RGBA : GL_RGB;
    const Rect area = surface->bounds();
    RASTRUM_GL(glCopyTexImage2D)(GL_TEXTURE_2D, 0, format, 0, 0, area.width(), area.height(), 0);
    gl::make_current(context.gl.get(), binding.draw, binding.read);
    RASTRUM_GL(glBindFramebuffer)(target, framebuffer);
}

EGLBoolean bind_tex_image(EGLDisplay handle, EGLSurface surface_handle, EGLint buffer) {
    const auto surface = find_texture_surface(handle, surface_handle, buffer);
    require(!surface->texture, EGL_BAD_ACCESS);
    if (!current().context) return EGL_TRUE;
    surface->texture = {current().context, bound_name(GL_TEXTURE_BINDING_2D)};
    update_bound_texture(surface);
    return EGL_TRUE;
}

EGLBoolean release_tex_image(EGLDisplay handle, EGLSurface surface, EGLint buffer) {
    find_texture_surface(handle, surface, buffer)->texture.reset();
    return EGL_TRUE;
}

std::shared_ptr<EglSurface> find_current_surface(const EglDisplay& display, EGLSurface handle) {
    auto surface = find_surface(display, handle);
    require(surface == current().draw, EGL_BAD_SURFACE);
    return surface;
}

EGLBoolean swap_surface(EGLDisplay handle, EGLSurface surface) {
    swap_buffers(*find_current_surface(initialized_display(handle), surface));
    return EGL_TRUE;
}

EGLBoolean copy_buffers(EGLDisplay handle, EGLSurface surface_handle, EGLNativePixmapType pixmap) {
    const EglDisplay& display = initialized_display(handle);
    const auto surface = find_current_surface(display, surface_handle);
    const auto target = x11::Target::open(display.connection(), pixmap, TargetKind::pixmap);
    require(target != nullptr, EGL_BAD_NATIVE_PIXMAP);
    flush_current();
    with_renderer([&](engine::Renderer& renderer) {
        const auto buffer = surface->visual().double_buffered ? gl::ColorBuffer::back : gl::ColorBuffer::front;
        const ImagePointer image = surface->color(buffer);
        if (!image->bounds().empty()) target->show(image, renderer);
        target->finish();
    });
    return EGL_TRUE;
}

// Nothing here has a vertical blank to wait for.
EGLBoolean swap_interval(EGLDisplay handle, EGLint /*interval*/) {
    initialized_display(handle);
    require(current().context != nullptr, EGL_BAD_CONTEXT);
    require(current().draw != nullptr, EGL_BAD_SURFACE);
    return EGL_TRUE;
}

}  // namespace

std::shared_ptr<EglSurface> find_surface(const EglDisplay& display, EGLSurface handle) {
    auto surface = display.surfaces.find(handle);
    require(surface != nullptr, EGL_BAD_SURFACE);
    return surface;
}

void update_bound_texture(const std::shared_ptr<EglSurface>& surface) {
    const auto context = current_context<EglContext>();
    if (!context || !surface->texture || surface->texture->context.lock() != context) return;
    const GLuint name = surface->texture->name, previous = bound_name(GL_TEXTURE_BINDING_2D);
    if (name != 0 && !RASTRUM_GL(glIsTexture)(name)) return surface->texture.reset();
    RASTRUM_GL(glBindTexture)(GL_TEXTURE_2D, name);
    copy_to_bound_texture(surface, *context);
    RASTRUM_GL(glBindTexture)(GL_TEXTURE_2D, previous);
}

void* surface_function(std::string_view name) {
    return find_function(
        name, {
                  RASTRUM_EGL(eglCreatePbufferSurface, create_pbuffer_surface),
                  RASTRUM_EGL(eglCreateWindowSurface, create_native_surface<EGL_WINDOW_BIT, EGLint>),
                  RASTRUM_EGL(eglCreatePixmapSurface, create_native_surface<EGL_PIXMAP_BIT, EGLint>),
                  RASTRUM_EGL(eglCreatePlatformWindowSurface, create_platform_surface<EGL_WINDOW_BIT, EGLAttrib>),
                  RASTRUM_EGL(eglCreatePlatformPixmapSurface, create_platform_surface<EGL_PIXMAP_BIT, EGLAttrib>),
                  RASTRUM_EGL(eglCreatePlatformWindowSurfaceEXT, create_platform_surface<EGL_WINDOW_BIT, EGLint>),
                  RASTRUM_EGL(eglCreatePlatformPixmapSurfaceEXT, create_platform_surface<EGL_PIXMAP_BIT, EGLint>),
                  RASTRUM_EGL(eglCreatePbufferFromClientBuffer, create_pbuffer_from_client_buffer),
                  RASTRUM_EGL(eglDestroySurface, destroy_surface),
                  RASTRUM_EGL(eglQuerySurface, query_surface),
                  RASTRUM_EGL(eglSurfaceAttrib, set_surface_attribute),
                  RASTRUM_EGL(eglBindTexImage, bind_tex_image),
                  RASTRUM_EGL(eglReleaseTexImage, release_tex_image),
                  RASTRUM_EGL(eglSwapBuffers, swap_surface),
                  RASTRUM_EGL(eglCopyBuffers, copy_buffers),
                  RASTRUM_EGL(eglSwapInterval, swap_interval),
              });
}

}  // namespace rastrum::winsys::egl
