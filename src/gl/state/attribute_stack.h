// glPushAttrib and glPushClientAttrib. GL 2.1 §6.1.15
#pragma once

#include <memory>
#include <vector>

#include "gl/state/state.h"
#include "gl/vertex/arrays.h"

namespace rastrum::gl {

inline constexpr size_t kMaxAttributeStackDepth = 16;

// Everything is copied, which is quicker than choosing. The mask decides what is restored.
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
    std::vector<SavedAttributes> server;
    std::vector<SavedClientAttributes> client;
};

SavedAttributes save_attributes(const Context& context, GLbitfield mask);
void restore_attributes(Context& context, const SavedAttributes& saved);

}  // namespace rastrum::gl
