#pragma once

#include <memory>

#include "engine/image.h"

namespace rastrum::engine {
class Texture;
}

namespace rastrum::gl {

// Room for the coverage of bitmaps, a byte to a pixel. Small ones are stacked in one texture, so that a line of text
// does not make a texture for each letter. A row is handed out once, and so no recorded draw can be reading it.
class GlyphSheet {
public:
    struct Room {
        std::shared_ptr<const engine::Texture> texture;
        int first_row;
        engine::PixelRows rows;
    };

    Room take(int width, int height);

private:
    std::shared_ptr<const engine::Texture> sheet_;
    int rows_used_ = 0;
};

}  // namespace rastrum::gl
