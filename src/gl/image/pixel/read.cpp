// glReadPixels: GL 2.1 §4.3.2.
#include "gl/context.h"
#include "gl/image/format/internal_format.h"
#include "gl/image/framebuffer/read_source.h"
#include "gl/image/pixel/client_pixels.h"
#include "gl/image/pixel/modes.h"

namespace rastrum::gl {

// Memory for pixels outside the framebuffer is left alone.
Error apply_read_pixels(Context& context, GLint x, GLint y, GLsizei width, GLsizei height, GLenum format, GLenum type,
                        void* data) {
    const ClientPixels pixels = pixels_to_pack(context, {format, type, data}, {width, height});
    if (const Error error = pixels.check()) return error;
    ReadSource source;
    if (const Error error = find_read_source(context, pixels.described().kind, source)) return error;
    const Rect area = intersect(Rect::from_size(x, y, width, height), source.bounds);
    const ClientImage target = pixels.for_writing(context);
    if (area.empty() || !target) return {};

    SourcePixels read = source.read(context, area);
    read.planes.values.format = without_aliases(read.planes.values.format);
    target.from(area.x0 - x, area.y0 - y)
        .pack(current_transfer(context), read.planes, area.width(), area.height(), ClientImage::Luminance::sum);
    return {};
}

}  // namespace rastrum::gl
