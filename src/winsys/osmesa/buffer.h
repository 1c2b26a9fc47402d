// The application's block of memory that an OSMesa context draws into.
#pragma once

#include <GL/osmesa.h>

#include <optional>

#include "winsys/presenter.h"

namespace rastrum::winsys::osmesa {

bool is_pixel_format(GLenum format);

// How the application's pixels lie, or nothing if `format` and `type` do not go together.
std::optional<Format> client_format(GLenum format, GLenum type);

// The format that we render such pixels in.
Format image_format(const Format& client);

// Rendering goes to images of our own, and is copied here only by glFlush and glFinish: programs free a buffer before
// they tell us of the next.
struct ClientBuffer : Presenter {
    void* pixels = nullptr;
    Format format;
    int row_length = 0;  // In pixels; 0 means the width.
    bool y_up = true;

    void show(const ImagePointer& image, engine::Renderer& renderer) override;

    // Copies `image` to `target`, in this buffer's direction.
    void copy(const ImagePointer& image, engine::Renderer& renderer, engine::PixelRows target) const;
};

}  // namespace rastrum::winsys::osmesa
