// Framebuffers, both the window system's and objects: GL 3.0 §4.4.
#pragma once

#include <array>
#include <optional>

#include "base/function_ref.h"
#include "engine/state.h"
#include "gl/error.h"
#include "gl/image/storage.h"

namespace rastrum::gl {

inline constexpr int kMaxColorAttachments = engine::kMaxColorTargets;
inline constexpr int kAccumulationBits = formats::kRgba32f.channels[0].bits;

inline constexpr Error kBadFramebufferTarget{GL_INVALID_ENUM, "target is not a framebuffer binding point"};
inline constexpr Error kBadWindowAttachment{GL_INVALID_ENUM, "the window system's framebuffer has no such attachment"};
inline constexpr Error kIncompleteFramebuffer{GL_INVALID_FRAMEBUFFER_OPERATION, "the framebuffer is not complete"};
inline constexpr Error kNoDepthBuffer{GL_INVALID_OPERATION, "the framebuffer has no depth buffer"};
inline constexpr Error kNoStencilBuffer{GL_INVALID_OPERATION, "the framebuffer has no stencil buffer"};

// OpenGL counts a single sample as none.
constexpr int reported_samples(int samples) { return samples > 1 ? samples : 0; }

struct Renderbuffer {
    explicit Renderbuffer(GLuint renderbuffer_name) : name(renderbuffer_name) {}

    const GLuint name;
    Storage storage;
};

struct Attachment {
    explicit operator bool() const { return texture || renderbuffer; }
    bool operator==(const Attachment&) const = default;
    const Storage& storage() const;  // Something must be attached.

    std::shared_ptr<Renderbuffer> renderbuffer;
    std::shared_ptr<TextureObject> texture;
    int face = 0, level = 0, layer = 0;
    bool layered = false;  // It has every layer or face of the level.
};

// After those of the colours.
inline constexpr int kDepthAttachment = kMaxColorAttachments, kStencilAttachment = kDepthAttachment + 1;
using Attachments = std::array<Attachment, kStencilAttachment + 1>;

enum class Role : uint8_t { draw, read };

// The colour buffer of each fragment output. Reading uses only the first.
using ColorSelection = std::array<GLenum, engine::kMaxColorTargets>;

// The images behind a framebuffer. Only a complete one has any.
struct Buffers {
    bool complete() const { return status == GL_FRAMEBUFFER_COMPLETE; }

    GLenum status = GL_FRAMEBUFFER_UNDEFINED;
    FramebufferInfo info;
    engine::Framebuffer surfaces;  // The colours are the draw buffers, or the read buffer alone.
    bool includes_front = false;
    bool has_uneven_layers = false;  // Some attachment has more layers than can be drawn to.
};

class Framebuffer {
public:
    explicit Framebuffer(GLuint framebuffer_name);

    const Attachments& attachments() const { return attachments_; }
    const ColorSelection& color_buffers(Role role) const { return color_buffers_[int(role)]; }

    void attach(int point, const Attachment& attachment);
    void select_color_buffers(Role role, const ColorSelection& selection);
    void forget_buffers() { caches_ = {}; }

    // They are worked out again only after a change to this framebuffer, or to the generation of its images.
    const Buffers& buffers(Context& context, Role role);

    const GLuint name;

private:
    struct Cache {
        std::optional<unsigned> generation;
        Buffers buffers;
    };

    Attachments attachments_;
    std::array<ColorSelection, 2> color_buffers_{};
    std::array<Cache, 2> caches_;
};

// GL_FRAMEBUFFER stands for the draw framebuffer.
std::optional<Role> find_role(GLenum target);
Framebuffer& bound_framebuffer(const Context& context, Role role);
const Buffers& bound_buffers(Context& context, Role role);
// Null unless the window system's framebuffer is bound, and exists.
Drawable* bound_drawable(const Context& context, Role role);

// The part of the draw framebuffer that the scissor test leaves.
Rect drawing_area(Context& context);

// Selects them in the bound framebuffer, if it has them all.
Error choose_color_buffers(Context& context, Role role, const ColorSelection& selection);

// The attachments that an enum names in the framebuffer object bound to a target: one, or both depth and stencil.
struct AttachmentPoints {
    Framebuffer* framebuffer = nullptr;
    int first = 0, last = 0;
};
Error find_points(const Context& context, GLenum target, GLenum name, AttachmentPoints& points);

// This directory's share of glGet.
bool answer_framebuffer_state(Context& context, GLenum name, Answer& answer);

void detach_from_bound_framebuffers(Context& context, FunctionRef<bool(const Attachment&)> matches);

}  // namespace rastrum::gl
