// Listing, describing and choosing configs: EGL 1.5 §3.4.
#include <algorithm>
#include <vector>

#include "winsys/egl/objects.h"
#include "winsys/wishes.h"
#include "winsys/x11/target.h"

namespace rastrum::winsys::egl {
namespace {

constexpr Wish kDefaultWishes[] = {
    {EGL_BUFFER_SIZE, Wish::at_least, 0},
    {EGL_RED_SIZE, Wish::at_least, 0},
    {EGL_GREEN_SIZE, Wish::at_least, 0},
    {EGL_BLUE_SIZE, Wish::at_least, 0},
    {EGL_LUMINANCE_SIZE, Wish::at_least, 0},
    {EGL_ALPHA_SIZE, Wish::at_least, 0},
    {EGL_ALPHA_MASK_SIZE, Wish::at_least, 0},
    {EGL_BIND_TO_TEXTURE_RGB, Wish::exactly, kDontCare},
    {EGL_BIND_TO_TEXTURE_RGBA, Wish::exactly, kDontCare},
    {EGL_COLOR_BUFFER_TYPE, Wish::exactly, EGL_RGB_BUFFER},
    {EGL_CONFIG_CAVEAT, Wish::exactly, kDontCare},
    {EGL_CONFIG_ID, Wish::exactly, kDontCare},
    {EGL_CONFORMANT, Wish::has_bits, 0},
    {EGL_DEPTH_SIZE, Wish::at_least, 0},
    {EGL_LEVEL, Wish::exactly, 0},
    {EGL_MATCH_NATIVE_PIXMAP, Wish::ignored, EGL_NONE},
    {EGL_MAX_PBUFFER_WIDTH, Wish::ignored, 0},
    {EGL_MAX_PBUFFER_HEIGHT, Wish::ignored, 0},
    {EGL_MAX_PBUFFER_PIXELS, Wish::ignored, 0},
    {EGL_MAX_SWAP_INTERVAL, Wish::exactly, kDontCare},
    {EGL_MIN_SWAP_INTERVAL, Wish::exactly, kDontCare},
    {EGL_NATIVE_RENDERABLE, Wish::exactly, kDontCare},
    {EGL_NATIVE_VISUAL_ID, Wish::ignored, 0},
    {EGL_NATIVE_VISUAL_TYPE, Wish::exactly, kDontCare},
    {EGL_RENDERABLE_TYPE, Wish::has_bits, EGL_OPENGL_ES_BIT},
    {EGL_SAMPLE_BUFFERS, Wish::at_least, 0},
    {EGL_SAMPLES, Wish::at_least, 0},
    {EGL_STENCIL_SIZE, Wish::at_least, 0},
    {EGL_SURFACE_TYPE, Wish::has_bits, EGL_WINDOW_BIT},
    {EGL_TRANSPARENT_TYPE, Wish::exactly, EGL_NONE},
    {EGL_TRANSPARENT_RED_VALUE, Wish::ignored, 0},
    {EGL_TRANSPARENT_GREEN_VALUE, Wish::ignored, 0},
    {EGL_TRANSPARENT_BLUE_VALUE, Wish::ignored, 0},
};

constexpr EGLint kRenderableTypes = EGL_OPENGL_BIT | EGL_OPENGL_ES_BIT | EGL_OPENGL_ES2_BIT | EGL_OPENGL_ES3_BIT;

// EGL leaves the number of colour buffers to the surface, and has no word for an accumulation buffer. One costs nothing
// until it is used, so every single-sampled config has it. A program that asks only for samples is given the smallest
// config and may want a window for it, so none of 16 bits has them.
bool is_offered(const Config& config) {
    return config.visual.double_buffered &&
           (config.visual.samples > 1 ? config.suits_windows() : config.visual.accumulation);
}

EGLint config_attribute(const EglDisplay& display, const Config& config, EGLint attribute) {
    const auto is_native = [&] { return (surface_types(display, config) & EGL_WINDOW_BIT) != 0; };
    switch (attribute) {
        case EGL_CONFIG_ID: return config.id;
        case EGL_BUFFER_SIZE: return config.buffer_bits();
        case EGL_RED_SIZE: return config.color_bits(0);
        case EGL_GREEN_SIZE: return config.color_bits(1);
        case EGL_BLUE_SIZE: return config.color_bits(2);
        case EGL_ALPHA_SIZE: return config.color_bits(3);
        case EGL_DEPTH_SIZE: return config.depth_bits();
        case EGL_STENCIL_SIZE: return config.stencil_bits();
        case EGL_SAMPLE_BUFFERS: return config.sample_buffers();
        case EGL_SAMPLES: return config.samples();
        case EGL_SURFACE_TYPE: return surface_types(display, config);
        case EGL_NATIVE_RENDERABLE: return is_native();
        case EGL_NATIVE_VISUAL_ID: return is_native() ? display.native_visual() : 0;
        case EGL_NATIVE_VISUAL_TYPE: return is_native() ? TrueColor : EGL_NONE;
        case EGL_RENDERABLE_TYPE:
        case EGL_CONFORMANT: return kRenderableTypes;
        case EGL_BIND_TO_TEXTURE_RGB:
        case EGL_BIND_TO_TEXTURE_RGBA: return config.samples() == 0;
        case EGL_COLOR_BUFFER_TYPE: return EGL_RGB_BUFFER;
        case EGL_MAX_PBUFFER_WIDTH:
        case EGL_MAX_PBUFFER_HEIGHT: return config.largest_side();
        case EGL_MAX_PBUFFER_PIXELS: return config.largest_side() * config.largest_side();
        case EGL_MAX_SWAP_INTERVAL: return 1;
        case EGL_CONFIG_CAVEAT:
        case EGL_TRANSPARENT_TYPE: return EGL_NONE;
        case EGL_ALPHA_MASK_SIZE:
        case EGL_LEVEL:
        case EGL_LUMINANCE_SIZE:
        case EGL_MIN_SWAP_INTERVAL:
        case EGL_TRANSPARENT_RED_VALUE:
        case EGL_TRANSPARENT_GREEN_VALUE:
        case EGL_TRANSPARENT_BLUE_VALUE: return 0;
        default: throw Error{EGL_BAD_ATTRIBUTE};
    }
}

EGLBoolean list_configs(const std::vector<const Config*>& found, EGLConfig* configs, EGLint capacity, EGLint* count) {
    answer(count, configs ? std::clamp(capacity, 0, int(found.size())) : int(found.size()));
    for (int i = 0; configs && i < *count; ++i) configs[i] = const_cast<Config*>(found[i]);
    return EGL_TRUE;
}

std::vector<const Config*> offered_configs() {
    std::vector<const Config*> found;
    for (const Config& config : all_configs())
        if (is_offered(config)) found.push_back(&config);
    return found;
}

EGLBoolean get_configs(EGLDisplay handle, EGLConfig* configs, EGLint capacity, EGLint* count) {
    initialized_display(handle);
    return list_configs(offered_configs(), configs, capacity, count);
}

Wishes parse_wishes(const EglDisplay& display, const EGLint* attributes) {
    Wishes wishes(kDefaultWishes);
    for_each_attribute(attributes, EGL_NONE, [&](int name, int value) {
        require(wishes.set(name, value), EGL_BAD_ATTRIBUTE);
        require(value != kDontCare || (name != EGL_LEVEL && name != EGL_MATCH_NATIVE_PIXMAP), EGL_BAD_ATTRIBUTE);
    });
    if (const int pixmap = wishes.get(EGL_MATCH_NATIVE_PIXMAP); pixmap != EGL_NONE) {
        require(x11::Target::open(display.connection(), pixmap, x11::Target::Kind::pixmap) != nullptr,
                EGL_BAD_NATIVE_PIXMAP);
        wishes.set(EGL_SURFACE_TYPE, std::max(wishes.get(EGL_SURFACE_TYPE), 0) | EGL_PIXMAP_BIT);
    }
    return wishes;
}

EGLBoolean choose_config(EGLDisplay handle, const EGLint* attributes, EGLConfig* configs, EGLint capacity,
                         EGLint* count) {
    const EglDisplay& display = initialized_display(handle);
    const Wishes wishes = parse_wishes(display, attributes);
    const auto describe = [&](const Config* config) {
        return [&display, config](int attribute) { return config_attribute(display, *config, attribute); };
    };
    std::vector<const Config*> found = offered_configs();
    const int id = wishes.get(EGL_CONFIG_ID);
    std::erase_if(found, [&](const Config* c) { return id == kDontCare ? !wishes.are_met(describe(c)) : c->id != id; });
    std::ranges::sort(found, {}, [&](const Config* c) {
        const int color =
            wishes.wanted_bits(describe(c), {EGL_RED_SIZE, EGL_GREEN_SIZE, EGL_BLUE_SIZE, EGL_ALPHA_SIZE});
        return std::array{-color, c->buffer_bits(), c->samples(), c->depth_bits(), c->stencil_bits(), c->id};
    });
    return list_configs(found, configs, capacity, count);
}

EGLBoolean get_config_attribute(EGLDisplay handle, EGLConfig config, EGLint attribute, EGLint* value) {
    const EglDisplay& display = initialized_display(handle);
    return answer(value, config_attribute(display, find_config(config), attribute));
}

}  // namespace

const Config& find_config(EGLConfig handle) {
    for (const Config& config : all_configs())
        if (&config == handle && is_offered(config)) return config;
    throw Error{EGL_BAD_CONFIG};
}

EGLint surface_types(const EglDisplay& display, const Config& config) {
    if (!config.suits_windows() || !display.has_windows()) return EGL_PBUFFER_BIT;
    return EGL_PBUFFER_BIT | EGL_WINDOW_BIT | (config.suits_pixmaps() ? EGL_PIXMAP_BIT : 0);
}

void* config_function(std::string_view name) {
    return find_function(name, {
                                   RASTRUM_EGL(eglGetConfigs, get_configs),
                                   RASTRUM_EGL(eglChooseConfig, choose_config),
                                   RASTRUM_EGL(eglGetConfigAttrib, get_config_attribute),
                               });
}

}  // namespace rastrum::winsys::egl
