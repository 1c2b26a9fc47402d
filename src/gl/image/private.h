// The parts of ImageState that only this directory sees.
#pragma once

#include <array>
#include <atomic>
#include <memory>

#include "base/fork_safe_mutex.h"
#include "gl/dirty.h"
#include "gl/image/framebuffer/blitter.h"
#include "gl/image/image_state.h"
#include "gl/image/pixel/glyph_sheet.h"
#include "gl/image/scratch.h"
#include "gl/name_table.h"

namespace rastrum::gl {

struct SharedImages {
    NameTable<TextureObject> textures;
    NameTable<SamplerObject> samplers;
    NameTable<Renderbuffer> renderbuffers;

    // Binding an object again is how a context comes to see what another did to it: GL 3.3 §D.3.3.
    void note_binding(DirtySet& dirty) const {
        if (was_ever_shared) dirty.set(Dirty::textures);
    }
    std::atomic<bool> was_ever_shared = false;  // What a context did outlasts it.

    // Rises whenever an image that a framebuffer could have attached is replaced.
    std::atomic<unsigned> generation = 0;
    // Held to change a texture, and to draw with one, which fills its cache.
    ForkSafeMutex texture_cache_mutex;
};

struct ImageState::Private {
    NameTable<Framebuffer> framebuffers;
    std::array<std::shared_ptr<Drawable>, 2> drawables;  // To draw to, and to read from.
    bool has_chosen_window_buffers = false;
    bool front_buffer_changed = false;

    bool renderer_has_framebuffer = false;
    FramebufferInfo applied_info;

    int units_ever_bound = 0;  // Those from this one up have only the default textures.

    ScratchImages scratch;
    GlyphSheet glyphs;
    BlitPrograms blit_programs;
};

}  // namespace rastrum::gl
