// glPixelStore, glPixelTransfer and glPixelZoom: GL 2.1 §3.6.1 and §3.6.3.
#include "gl/image/pixel/modes.h"

#include "gl/context.h"

namespace rastrum::gl {
namespace {

// Each gives the state of that name, or null.
int* store_flag(ImageState& images, GLenum name) {
    switch (name) {
        case GL_PACK_SWAP_BYTES: return &images.pack.swap_bytes;
        case GL_PACK_LSB_FIRST: return &images.pack.lsb_first;
        case GL_PACK_INVERT_MESA: return &images.pack.invert;
        case GL_UNPACK_SWAP_BYTES: return &images.unpack.swap_bytes;
        case GL_UNPACK_LSB_FIRST: return &images.unpack.lsb_first;
        default: return nullptr;
    }
}

int* store_count(ImageState& images, GLenum name) {
    switch (name) {
        case GL_PACK_ROW_LENGTH: return &images.pack.row_length;
        case GL_PACK_IMAGE_HEIGHT: return &images.pack.image_height;
        case GL_PACK_SKIP_PIXELS: return &images.pack.skip_pixels;
        case GL_PACK_SKIP_ROWS: return &images.pack.skip_rows;
        case GL_PACK_SKIP_IMAGES: return &images.pack.skip_images;
        case GL_PACK_ALIGNMENT: return &images.pack.alignment;
        case GL_UNPACK_ROW_LENGTH: return &images.unpack.row_length;
        case GL_UNPACK_IMAGE_HEIGHT: return &images.unpack.image_height;
        case GL_UNPACK_SKIP_PIXELS: return &images.unpack.skip_pixels;
        case GL_UNPACK_SKIP_ROWS: return &images.unpack.skip_rows;
        case GL_UNPACK_SKIP_IMAGES: return &images.unpack.skip_images;
        case GL_UNPACK_ALIGNMENT: return &images.unpack.alignment;
        default: return nullptr;
    }
}

bool* transfer_flag(PixelTransfer& transfer, GLenum name) {
    return name == GL_MAP_COLOR ? &transfer.map_color : name == GL_MAP_STENCIL ? &transfer.map_stencil : nullptr;
}

int* transfer_integer(PixelTransfer& transfer, GLenum name) {
    return name == GL_INDEX_SHIFT ? &transfer.index_shift : name == GL_INDEX_OFFSET ? &transfer.index_offset : nullptr;
}

float* transfer_float(PixelTransfer& transfer, GLenum name) {
    if (name >= GL_POST_COLOR_MATRIX_RED_SCALE && name <= GL_POST_COLOR_MATRIX_ALPHA_SCALE)
        return &transfer.after_color_matrix.scale[name - GL_POST_COLOR_MATRIX_RED_SCALE];
    if (name >= GL_POST_COLOR_MATRIX_RED_BIAS && name <= GL_POST_COLOR_MATRIX_ALPHA_BIAS)
        return &transfer.after_color_matrix.bias[name - GL_POST_COLOR_MATRIX_RED_BIAS];
    switch (name) {
        case GL_RED_SCALE: return &transfer.color.scale[0];
        case GL_GREEN_SCALE: return &transfer.color.scale[1];
        case GL_BLUE_SCALE: return &transfer.color.scale[2];
        case GL_ALPHA_SCALE: return &transfer.color.scale[3];
        case GL_RED_BIAS: return &transfer.color.bias[0];
        case GL_GREEN_BIAS: return &transfer.color.bias[1];
        case GL_BLUE_BIAS: return &transfer.color.bias[2];
        case GL_ALPHA_BIAS: return &transfer.color.bias[3];
        case GL_DEPTH_SCALE: return &transfer.depth_scale;
        case GL_DEPTH_BIAS: return &transfer.depth_bias;
        default: return nullptr;
    }
}

template <class T>
bool assign_if_found(T* state, T value) {
    if (state) *state = value;
    return state != nullptr;
}

template <class T>
bool answer_if_found(const T* state, Answer& answer) {
    return state && answer.set(*state);
}

}  // namespace

Transfer current_transfer(const Context& context) {
    return {context.images.transfer, context.images.maps, context.matrices.color.top};
}

bool answer_pixel_mode(ImageState& images, GLenum name, Answer& answer) {
    PixelTransfer& transfer = images.transfer;
    if (name == GL_ZOOM_X || name == GL_ZOOM_Y)
        return answer.set(name == GL_ZOOM_X ? transfer.zoom_x : transfer.zoom_y);
    if (name >= GL_PIXEL_MAP_I_TO_I_SIZE && name <= GL_PIXEL_MAP_A_TO_A_SIZE)
        return answer.set(images.maps.tables[name - GL_PIXEL_MAP_I_TO_I_SIZE].size());
    return answer_if_found(store_count(images, name), answer) || answer_if_found(store_flag(images, name), answer) ||
           answer_if_found(transfer_flag(transfer, name), answer) ||
           answer_if_found(transfer_integer(transfer, name), answer) ||
           answer_if_found(transfer_float(transfer, name), answer);
}

Error apply_pixel_store(Context& context, GLenum name, const Parameters& value) {
    if (!context.profile.defines(name)) return kBadNameError;
    if (assign_if_found(store_flag(context.images, name), int(value.as_bool()))) return {};
    int* state = store_count(context.images, name);
    if (!state) return kBadNameError;
    const int count = value.as_int();
    if (count < 0) return {GL_INVALID_VALUE, "param is negative"};
    const bool is_alignment = name == GL_PACK_ALIGNMENT || name == GL_UNPACK_ALIGNMENT;
    if (is_alignment && count != 1 && count != 2 && count != 4 && count != 8)
        return {GL_INVALID_VALUE, "the alignment must be 1, 2, 4 or 8"};
    *state = count;
    return {};
}

Error apply_pixel_transfer(Context& context, GLenum name, const Parameters& value) {
    PixelTransfer& transfer = context.images.transfer;
    const bool found = assign_if_found(transfer_flag(transfer, name), value.as_bool()) ||
                       assign_if_found(transfer_integer(transfer, name), value.as_int()) ||
                       assign_if_found(transfer_float(transfer, name), value.as_float());
    return found ? Error{} : kBadNameError;
}

void apply_pixel_zoom(Context& context, GLfloat x, GLfloat y) {
    context.images.transfer.zoom_x = x;
    context.images.transfer.zoom_y = y;
}

}  // namespace rastrum::gl
