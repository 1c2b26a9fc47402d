// glPushAttrib and glPushClientAttrib. GL 2.1 §6.1.15
#pragma once

#include <memory>
#include <vector>

#include "gl/state/state.h"
#include "gl/vertex/arrays.h"

namespace rastrum::gl {

inline constexpr size_t kMaxAttributeStackDepth = 16;

// The groups outside the mask hold anything.
struct SavedAttributes {
    GLbitfield mask;
    AttributeState state;
    std::shared_ptr<const SavedImageState> images;
};

struct SavedClientAttributes {
    GLbitfield mask;
    ArrayControls controls;
    std::shared_ptr<VertexArrayObject> object;
    VertexArrayObject contents;
    std::shared_ptr<Buffer> array_buffer, pack_buffer, unpack_buffer;
    PixelStore pack, unpack;
};

struct AttributeStacks {
    std::vector<SavedAttributes> server;  // Entries from `server_depth` up are kept to be used again.
    size_t server_depth = 0;
    std::vector<SavedClientAttributes> client;
};

void save_attributes(const Context& context, GLbitfield mask, SavedAttributes& saved);
void restore_attributes(Context& context, const SavedAttributes& saved);

}  // namespace rastrum::gl
