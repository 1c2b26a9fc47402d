// Configs and visuals: GLX 1.4 §3.3.3 and §3.4.
#include <algorithm>
#include <cstdlib>
#include <optional>
#include <vector>

#include "winsys/glx/objects.h"
#include "winsys/wishes.h"

namespace rastrum::winsys::glx {
namespace {

constexpr Wish kDefaultWishes[] = {
    {GLX_FBCONFIG_ID, Wish::exactly, kDontCare},
    {GLX_BUFFER_SIZE, Wish::at_least, 0},
    {GLX_LEVEL, Wish::exactly, 0},
    {GLX_DOUBLEBUFFER, Wish::exactly, kDontCare},
    {GLX_STEREO, Wish::exactly, False},
    {GLX_AUX_BUFFERS, Wish::at_least, 0},
    {GLX_RED_SIZE, Wish::at_least, 0},
    {GLX_GREEN_SIZE, Wish::at_least, 0},
    {GLX_BLUE_SIZE, Wish::at_least, 0},
    {GLX_ALPHA_SIZE, Wish::at_least, 0},
    {GLX_DEPTH_SIZE, Wish::at_least, 0},
    {GLX_STENCIL_SIZE, Wish::at_least, 0},
    {GLX_ACCUM_RED_SIZE, Wish::at_least, 0},
    {GLX_ACCUM_GREEN_SIZE, Wish::at_least, 0},
    {GLX_ACCUM_BLUE_SIZE, Wish::at_least, 0},
    {GLX_ACCUM_ALPHA_SIZE, Wish::at_least, 0},
    {GLX_SAMPLE_BUFFERS, Wish::at_least, 0},
    {GLX_SAMPLES, Wish::at_least, 0},
    {GLX_RENDER_TYPE, Wish::has_bits, GLX_RGBA_BIT},
    {GLX_DRAWABLE_TYPE, Wish::has_bits, GLX_WINDOW_BIT},
    {GLX_X_RENDERABLE, Wish::exactly, kDontCare},
    {GLX_X_VISUAL_TYPE, Wish::exactly, kDontCare},
    {GLX_CONFIG_CAVEAT, Wish::exactly, kDontCare},
    {GLX_TRANSPARENT_TYPE, Wish::exactly, GLX_NONE},
    {GLX_FRAMEBUFFER_SRGB_CAPABLE_ARB, Wish::at_least, False},
    {GLX_TRANSPARENT_INDEX_VALUE, Wish::ignored, 0},
    {GLX_TRANSPARENT_RED_VALUE, Wish::ignored, 0},
    {GLX_TRANSPARENT_GREEN_VALUE, Wish::ignored, 0},
    {GLX_TRANSPARENT_BLUE_VALUE, Wish::ignored, 0},
    {GLX_TRANSPARENT_ALPHA_VALUE, Wish::ignored, 0},
    {GLX_MAX_PBUFFER_WIDTH, Wish::ignored, 0},
    {GLX_MAX_PBUFFER_HEIGHT, Wish::ignored, 0},
    {GLX_MAX_PBUFFER_PIXELS, Wish::ignored, 0},
    {GLX_VISUAL_ID, Wish::ignored, 0},
    {GLX_USE_GL, Wish::ignored, 0},
    {GLX_RGBA, Wish::ignored, 0},
};

// A handle must be an address of ours, and stay valid on other connections: it is a place in this table.
constexpr int kMaxScreens = 16;
char config_handles[kMaxScreens * kConfigCount];

GLXFBConfig handle_of(const FbConfig& fb) {
    return reinterpret_cast<GLXFBConfig>(&config_handles[fb.screen * kConfigCount + fb.config->id - 1]);
}

// Before GLX 1.3 a program names a config by its visual. So each window config takes one of the screen's visuals of the
// usual depth, in order, and whichever list is shorter starts again.
class ScreenVisuals {
public:
    ScreenVisuals(Display* display, int screen) : connection_(connection_to(display)), screen_(screen) {
        const x11::VisualType* usual = screen < kMaxScreens ? connection_->usual_visual(screen) : nullptr;
        for (const x11::VisualType& visual : connection_->visuals())
            if (usual && visual.screen == screen && visual.is_true_color && visual.depth == usual->depth)
                ids_.push_back(visual.id);
    }

    std::vector<FbConfig> configs() const {
        std::vector<FbConfig> list;
        if (!ids_.empty())
            for (const Config& config : all_configs()) list.push_back({&config, screen_});
        return list;
    }

    VisualID visual_of(const Config& config) const {
        return config.suits_windows() && !ids_.empty() ? ids_[(config.id - 1) % ids_.size()] : None;
    }

    // Any other visual that we can draw on, such as one with alpha for a compositor, has the first config.
    const Config* config_of(VisualID id) const {
        const x11::VisualType* visual = connection_->find_visual(id);
        if (!visual || !visual->is_true_color || ids_.empty()) return nullptr;
        const size_t place = std::ranges::find(ids_, id) - ids_.begin();
        const size_t window_configs = std::ranges::count_if(all_configs(), &Config::suits_windows);
        return &all_configs()[place % ids_.size() % window_configs];
    }

private:
    std::shared_ptr<x11::Connection> connection_;
    int screen_;
    std::vector<VisualID> ids_;
};

// All but GLX_VISUAL_ID, which depends on the server.
std::optional<int> config_attribute(const FbConfig& fb, int attribute) {
    const Config& config = *fb.config;
    switch (attribute) {
        case GLX_FBCONFIG_ID: return config.id;
        case GLX_SCREEN: return fb.screen;
        case GLX_BUFFER_SIZE: return config.buffer_bits();
        case GLX_DOUBLEBUFFER: return config.visual.double_buffered;
        case GLX_RED_SIZE: return config.color_bits(0);
        case GLX_GREEN_SIZE: return config.color_bits(1);
        case GLX_BLUE_SIZE: return config.color_bits(2);
        case GLX_ALPHA_SIZE: return config.color_bits(3);
        case GLX_DEPTH_SIZE: return config.depth_bits();
        case GLX_STENCIL_SIZE: return config.stencil_bits();
        case GLX_ACCUM_RED_SIZE:
        case GLX_ACCUM_GREEN_SIZE:
        case GLX_ACCUM_BLUE_SIZE:
        case GLX_ACCUM_ALPHA_SIZE: return config.accumulation_bits();
        case GLX_SAMPLE_BUFFERS: return config.sample_buffers();
        case GLX_SAMPLES: return config.samples();
        case GLX_RENDER_TYPE: return GLX_RGBA_BIT;
        case GLX_DRAWABLE_TYPE: return drawable_types(config);
        case GLX_X_RENDERABLE: return config.suits_windows();
        case GLX_X_VISUAL_TYPE: return config.suits_windows() ? GLX_TRUE_COLOR : GLX_NONE;
        case GLX_FRAMEBUFFER_SRGB_CAPABLE_ARB: return config.can_be_srgb();
        case GLX_MAX_PBUFFER_WIDTH:
        case GLX_MAX_PBUFFER_HEIGHT: return config.largest_side();
        case GLX_MAX_PBUFFER_PIXELS: return config.largest_side() * config.largest_side();
        case GLX_USE_GL:
        case GLX_RGBA: return True;
        case GLX_CONFIG_CAVEAT:
        case GLX_TRANSPARENT_TYPE: return GLX_NONE;
        case GLX_LEVEL:
        case GLX_STEREO:
        case GLX_AUX_BUFFERS:
        case GLX_TRANSPARENT_INDEX_VALUE:
        case GLX_TRANSPARENT_RED_VALUE:
        case GLX_TRANSPARENT_GREEN_VALUE:
        case GLX_TRANSPARENT_BLUE_VALUE:
        case GLX_TRANSPARENT_ALPHA_VALUE: return 0;
        default: return std::nullopt;
    }
}

int describe(const FbConfig& fb, VisualID visual, int attribute, int* value) {
    const std::optional<int> answer = attribute == GLX_VISUAL_ID ? int(visual) : config_attribute(fb, attribute);
    if (!answer) return GLX_BAD_ATTRIBUTE;
    *value = *answer;
    return Success;
}

// Best first.
std::vector<FbConfig> matching_configs(std::vector<FbConfig> configs, const Wishes& wishes) {
    const auto attributes = [](const FbConfig& fb) {
        return [&fb](int attribute) { return config_attribute(fb, attribute).value_or(0); };
    };
    const int id = wishes.get(GLX_FBCONFIG_ID);
    std::erase_if(configs, [&](const FbConfig& fb) {
        return id == kDontCare ? !wishes.are_met(attributes(fb)) : fb.config->id != id;
    });
    std::ranges::sort(configs, {}, [&](const FbConfig& fb) {
        const Config& c = *fb.config;
        const int color =
            wishes.wanted_bits(attributes(fb), {GLX_RED_SIZE, GLX_GREEN_SIZE, GLX_BLUE_SIZE, GLX_ALPHA_SIZE});
        const int depth = wishes.get(GLX_DEPTH_SIZE) > 0 || c.depth_bits() == 0 ? -c.depth_bits() : 32 - c.depth_bits();
        return std::array{-color, c.buffer_bits(),  int(c.visual.double_buffered), c.samples(),
                          depth,  c.stencil_bits(), c.accumulation_bits()};
    });
    return configs;
}

// The application frees it with XFree.
GLXFBConfig* to_array(const std::vector<FbConfig>& configs, int* count) {
    auto* array =
        configs.empty() ? nullptr : static_cast<GLXFBConfig*>(std::calloc(configs.size(), sizeof(GLXFBConfig)));
    if (array) std::ranges::transform(configs, array, handle_of);
    if (count) *count = array ? int(configs.size()) : 0;
    return array;
}

XVisualInfo* visual_info(Display* display, int screen, VisualID id) {
    XVisualInfo pattern{.visualid = id, .screen = screen};
    int count = 0;
    return x11::lib().XGetVisualInfo(display, VisualIDMask | VisualScreenMask, &pattern, &count);
}

GLXFBConfig* get_configs(Display* display, int screen, int* count) {
    return to_array(ScreenVisuals(display, screen).configs(), count);
}

GLXFBConfig* choose_configs(Display* display, int screen, const int* list, int* count) {
    if (!list) return get_configs(display, screen, count);
    Wishes wishes(kDefaultWishes);
    bool is_valid = true;
    // An attribute of an extension that we lack is met if it asks for nothing.
    for_each_attribute(list, None, [&](int name, int value) {
        is_valid &= wishes.set(name, value) || value == 0 || value == kDontCare;
    });
    return to_array(
        is_valid ? matching_configs(ScreenVisuals(display, screen).configs(), wishes) : std::vector<FbConfig>(), count);
}

// In glXChooseVisual's list a boolean has no value, and one left out is false.
std::optional<Wishes> parse_visual_wishes(const int* list) {
    Wishes wishes(kDefaultWishes);
    wishes.set(GLX_DOUBLEBUFFER, False);
    wishes.set(GLX_RENDER_TYPE, GLX_COLOR_INDEX_BIT);
    while (list && *list != None) {
        const int name = *list++;
        const bool is_boolean =
            name == GLX_USE_GL || name == GLX_RGBA || name == GLX_DOUBLEBUFFER || name == GLX_STEREO;
        if (!wishes.set(name, is_boolean ? True : *list++)) return std::nullopt;
        if (name == GLX_RGBA) wishes.set(GLX_RENDER_TYPE, GLX_RGBA_BIT);
    }
    return wishes;
}

XVisualInfo* choose_visual(Display* display, int screen, int* list) {
    const std::optional<Wishes> wishes = parse_visual_wishes(list);
    if (!wishes) return nullptr;
    const ScreenVisuals visuals(display, screen);
    for (const FbConfig& fb : matching_configs(visuals.configs(), *wishes))
        if (const VisualID id = visuals.visual_of(*fb.config); visuals.config_of(id) == fb.config)
            return visual_info(display, screen, id);
    return nullptr;
}

XVisualInfo* get_visual(Display* display, GLXFBConfig handle) {
    const FbConfig fb = find_config(handle);
    return visual_info(display, fb.screen, ScreenVisuals(display, fb.screen).visual_of(*fb.config));
}

int get_config_attribute(Display* display, GLXFBConfig handle, int attribute, int* value) {
    const FbConfig fb = find_config(handle);
    const VisualID visual = attribute == GLX_VISUAL_ID ? ScreenVisuals(display, fb.screen).visual_of(*fb.config) : None;
    return describe(fb, visual, attribute, value);
}

int get_visual_attribute(Display* display, XVisualInfo* visual, int attribute, int* value) {
    if (const Config* config = ScreenVisuals(display, visual->screen).config_of(visual->visualid))
        return describe({config, visual->screen}, visual->visualid, attribute, value);
    if (attribute != GLX_USE_GL) return GLX_BAD_VISUAL;
    *value = False;
    return Success;
}

}  // namespace

FbConfig find_config(GLXFBConfig handle) {
    const uintptr_t place = reinterpret_cast<uintptr_t>(handle) - reinterpret_cast<uintptr_t>(config_handles);
    require(place < sizeof config_handles, glx_error(GLXBadFBConfig));
    return {&all_configs()[place % kConfigCount], int(place / kConfigCount)};
}

FbConfig config_of(Display* display, const XVisualInfo* visual) {
    const Config* config = ScreenVisuals(display, visual->screen).config_of(visual->visualid);
    require(config != nullptr, {BadValue, false, visual->visualid});
    return {config, visual->screen};
}

int drawable_types(const Config& config) {
    return GLX_PBUFFER_BIT | (config.suits_windows() ? GLX_WINDOW_BIT : 0) |
           (config.suits_pixmaps() ? GLX_PIXMAP_BIT : 0);
}

void* config_function(std::string_view name) {
    return find_function(name, {
                                   RASTRUM_GLX(glXGetFBConfigs, get_configs, X_GLXGetFBConfigs),
                                   RASTRUM_GLX(glXChooseFBConfig, choose_configs, X_GLXGetFBConfigs),
                                   RASTRUM_GLX(glXGetFBConfigAttrib, get_config_attribute, X_GLXGetFBConfigs),
                                   RASTRUM_GLX(glXGetVisualFromFBConfig, get_visual, X_GLXGetFBConfigs),
                                   RASTRUM_GLX(glXChooseVisual, choose_visual, X_GLXGetVisualConfigs),
                                   RASTRUM_GLX(glXGetConfig, get_visual_attribute, X_GLXGetVisualConfigs),
                               });
}

}  // namespace rastrum::winsys::glx
