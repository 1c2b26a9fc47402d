// The pixels that a command names, in the application's memory or in a pixel buffer object.
#pragma once

#include "gl/image/pixel/client_image.h"
#include "gl/profile.h"

namespace rastrum::gl {

struct Buffer;

struct PixelArguments {
    GLenum format, type;
    const void* data;  // With a buffer, an offset into it.
};

struct ClientPixels {
    // Of the size, format and type, and of the range within a buffer. The rest of the functions need it to pass.
    Error check() const;
    // The same, and that the API has the format and the type.
    Error check(const Profile& profile) const;

    ClientFormat described() const { return client_format(arguments.format, arguments.type); }
    ClientLayout layout() const;
    // Each is false if there are no pixels, or the pointer is null.
    ClientImage for_reading() const;
    ClientImage for_writing(Context& context) const;

    ClientPixels without_data() const { return {{arguments.format, arguments.type, nullptr}, size, dimensions}; }

    PixelArguments arguments;
    Extent size;
    int dimensions;
    PixelStore store;
    Buffer* buffer = nullptr;
    Error earlier_error;  // What was wrong when a display list tried to copy them.
};

ClientPixels pixels_to_unpack(const Context& context, const PixelArguments& arguments, const Extent& size,
                              int dimensions = 2);
ClientPixels pixels_to_pack(const Context& context, const PixelArguments& arguments, const Extent& size,
                            int dimensions = 2);

// Plain arrays, which may be in a pixel buffer but ignore the pixel store.
ClientPixels array_to_unpack(const Context& context, GLenum type, GLsizei count, const void* data);
ClientPixels array_to_pack(const Context& context, GLenum type, GLsizei count, void* data);

}  // namespace rastrum::gl
