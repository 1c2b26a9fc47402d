#include "gl/image/pixel/client_pixels.h"

#include "gl/context.h"
#include "gl/image/format/es_formats.h"

namespace rastrum::gl {

namespace {

bool is_legacy_pixel_format(GLenum format, GLenum type) {
    return format == GL_COLOR_INDEX || format == GL_LUMINANCE_INTEGER_EXT || format == GL_LUMINANCE_ALPHA_INTEGER_EXT ||
           type == GL_BITMAP;
}

}  // namespace

Error ClientPixels::check() const {
    if (earlier_error) return earlier_error;
    if (size.negative()) return {GL_INVALID_VALUE, "the size is negative"};
    if (const Error error = check_client_format(arguments.format, arguments.type)) return error;
    if (!buffer && !arguments.data) return {};
    const ClientFormat format = described();
    const std::optional<ClientLayout> found = client_layout(store, format, size, dimensions);
    if (!found) return {GL_INVALID_OPERATION, "the image is larger than any memory"};
    const auto offset = reinterpret_cast<uintptr_t>(arguments.data);
    if (!buffer)
        return require(size.empty() || !points_nowhere(offset), GL_INVALID_OPERATION,
                       "the pointer is an offset, but no pixel buffer is bound");
    if (buffer->is_busy()) return {GL_INVALID_OPERATION, "the pixel buffer is mapped"};
    if (offset % format.element_bytes != 0)
        return {GL_INVALID_OPERATION, "the offset is not a multiple of the type's size"};
    return require(size.empty() || buffer->holds(offset, found->end), GL_INVALID_OPERATION,
                   "the image is not inside the pixel buffer");
}

Error ClientPixels::check(const Profile& profile) const {
    if (profile.is_es()) {
        if (const Error error = check_es_pixel_enums(profile, arguments.format, arguments.type)) return error;
    } else if (arguments.type == kHalfFloatOes ||
               (profile.is_core() && is_legacy_pixel_format(arguments.format, arguments.type))) {
        return {GL_INVALID_ENUM, "this profile has no such format or type"};
    }
    return check();
}

ClientLayout ClientPixels::layout() const {
    return client_layout(store, described(), size, dimensions).value_or(ClientLayout{});
}

ClientImage ClientPixels::for_reading() const {
    if (size.empty()) return {};
    auto* pointer = static_cast<std::byte*>(const_cast<void*>(arguments.data));
    if (buffer) pointer = buffer->memory->data() + reinterpret_cast<uintptr_t>(arguments.data);
    return {pointer, layout(), store, described()};
}

ClientImage ClientPixels::for_writing(Context& context) const {
    if (buffer && !size.empty())
        writable_bytes(context, *buffer, reinterpret_cast<uintptr_t>(arguments.data), layout().end);
    const ClientImage image = for_reading();
    return image && store.invert ? image.upside_down(size.height) : image;
}

ClientPixels pixels_to_unpack(const Context& context, const PixelArguments& arguments, const Extent& size,
                              int dimensions) {
    return {arguments, size, dimensions, context.images.unpack, context.buffers.pixel_unpack.get()};
}

ClientPixels pixels_to_pack(const Context& context, const PixelArguments& arguments, const Extent& size,
                            int dimensions) {
    return {arguments, size, dimensions, context.images.pack, context.buffers.pixel_pack.get()};
}

ClientPixels array_to_unpack(const Context& context, GLenum type, GLsizei count, const void* data) {
    return {{GL_RED, type, data}, {count}, 1, {}, context.buffers.pixel_unpack.get()};
}

ClientPixels array_to_pack(const Context& context, GLenum type, GLsizei count, void* data) {
    return {{GL_RED, type, data}, {count}, 1, {}, context.buffers.pixel_pack.get()};
}

}  // namespace rastrum::gl
