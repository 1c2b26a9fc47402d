// Textures, pixel transfers and framebuffers: their part of a context, and all that the rest of the layer asks of them.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>

#include "base/format.h"
#include "base/rect.h"
#include "gl/image/pixel/pixel_state.h"

namespace rastrum::engine {
class Texture;
}

namespace rastrum::gl {

class Answer;
class Context;
class Drawable;
class Framebuffer;
class TextureObject;
struct Renderbuffer;
struct SamplerObject;
struct SharedImages;

inline constexpr int kMaxTextureImageUnits = 48;  // Of all stages together.

// The first five are in rising order of precedence, for a fixed-function unit that has several enabled.
enum class TextureTarget : uint8_t {
    texture_1d,
    texture_2d,
    rectangle,
    texture_3d,
    cube_map,
    array_1d,
    array_2d,
    buffer,
    multisample,
    multisample_array,
};
inline constexpr int kTextureTargetCount = 10;

enum class BaseFormat : uint8_t {
    alpha,
    luminance,
    luminance_alpha,
    intensity,
    red,
    rg,
    rgb,
    rgba,
    depth,
    stencil,
    depth_stencil,
};

using TextureBindings = std::array<std::shared_ptr<TextureObject>, kTextureTargetCount>;

struct ClearValues {
    std::array<float, 4> color{}, accumulation{};
    double depth = 1;
    int stencil = 0;
};

struct ImageState {
    // Shares textures and renderbuffers with `share`, if there is one.
    explicit ImageState(const ImageState* share);
    ~ImageState();

    std::shared_ptr<SharedImages> shared;

    std::array<TextureBindings, kMaxTextureImageUnits> units;
    std::array<std::shared_ptr<SamplerObject>, kMaxTextureImageUnits> samplers;
    TextureBindings default_textures, proxy_textures;

    PixelStore pack, unpack;
    PixelTransfer transfer;
    PixelMaps maps;

    std::shared_ptr<Framebuffer> window_framebuffer, draw_framebuffer, read_framebuffer;
    std::shared_ptr<Renderbuffer> renderbuffer;
    ClearValues clear;

    struct Private;  // Names of framebuffers, and the programs and images that pixel operations keep.
    std::unique_ptr<Private> own;
};

// ---- Drawing

struct CompleteTexture {
    // Its swizzle follows GL 2.1 table 3.20: alpha is (0, 0, 0, A), luminance (L, L, L, 1), intensity (I, I, I, I).
    std::shared_ptr<const engine::Texture> texture;  // Null if the texture is incomplete.
    BaseFormat base = BaseFormat::rgba;              // As texture environments see it: RED and RG count as RGB.
};

// The texture bound to `target` of `unit`, with the unit's sampler object and GL_TEXTURE_LOD_BIAS. It is cached, and
// every call that could change the answer marks the context's textures dirty. Throws std::bad_alloc.
CompleteTexture complete_texture(Context& context, int unit, TextureTarget target);

struct FramebufferInfo {
    Rect bounds;
    int samples = 1;
    Format color;  // Of the first colour buffer, if there is one.
    Format depth;
    int stencil_bits = 0;
    bool has_float_color = false;   // In any attachment.
    bool first_is_doubled = false;  // The first draw buffer is both front and back, and so takes targets 0 and 1.

    bool operator==(const FramebufferInfo&) const = default;
};

// Call before each draw; it is cheap if nothing changed. Gives the draw framebuffer to the renderer, or returns null if
// it is incomplete, for which the caller reports GL_INVALID_FRAMEBUFFER_OPERATION.
const FramebufferInfo* apply_draw_framebuffer(Context& context);

// ---- Queries

// Whether a glGet name belongs here: limits, bindings, pixel state, clear values, the framebuffer's bits.
bool answer_image_state(Context& context, unsigned name, Answer& answer);

// ---- Attribute stacks

// Of the groups in a glPushAttrib mask: bindings and parameters of GL_TEXTURE_BIT, GL_PIXEL_MODE_BIT, the draw buffer,
// and the four clear values. The two pixel stores are plain values, for glPushClientAttrib to copy.
struct SavedImageState;
std::shared_ptr<const SavedImageState> save_image_state(const Context& context, unsigned mask);
void restore_image_state(Context& context, const SavedImageState& saved);

// ---- The window system

// For make_current. Both may be null, which lets go of the previous ones.
void attach_drawables(Context& context, std::shared_ptr<Drawable> draw, std::shared_ptr<Drawable> read);
// For glViewport: makes the drawables follow the size of their windows.
void update_drawable_sizes(Context& context);
// For glFlush and glFinish: shows the front buffer if it was drawn to since the last time.
void present_front_buffer(Context& context);

// ---- The polygon stipple

// Bit x of row y, as the engine wants it. Both follow the pixel store and any pixel buffer object, and on a bad range
// report the error themselves.
using StipplePattern = std::array<uint32_t, 32>;
std::optional<StipplePattern> unpack_stipple(Context& context, const void* pixels);
void pack_stipple(Context& context, const StipplePattern& pattern, void* pixels);

}  // namespace rastrum::gl
