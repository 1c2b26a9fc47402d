// glReadPixels: GL 2.1 §4.3.2.
#include "gl/image/pixel/read.h"

#include "gl/context.h"
#include "gl/image/format/internal_format.h"
#include "gl/image/framebuffer/framebuffer.h"
#include "gl/image/framebuffer/read_source.h"
#include "gl/image/pixel/client_pixels.h"
#include "gl/image/pixel/modes.h"

namespace rastrum::gl {
namespace {

struct ReadFormat {
    bool operator==(const ReadFormat&) const = default;

    GLenum format, type;
};

// OpenGL ES 3.0 §4.3.2: the one that always works for a buffer of that kind.
ReadFormat standard_read_format(const Format& buffer) {
    if (buffer.is_integer()) return {GL_RGBA_INTEGER, component_type(buffer)};
    return {GL_RGBA, GLenum(buffer.type == ChannelType::floating ? GL_FLOAT : GL_UNSIGNED_BYTE)};
}

ReadFormat preferred_read_format(const Format& buffer) {
    if (buffer == formats::kRgb565) return {GL_RGB, GL_UNSIGNED_SHORT_5_6_5};
    const ReadFormat standard = standard_read_format(buffer);
    return buffer.channels[3].bits == 2 ? ReadFormat{standard.format, GL_UNSIGNED_INT_2_10_10_10_REV} : standard;
}

Error check_read_format(const Context& context, const ClientPixels& pixels, const ReadSource& source) {
    const Format buffer = source.kind == PixelKind::color ? source.surfaces.values.image->format() : Format{};
    if (pixels.described().is_integer() != buffer.is_integer()) return kIntegerMismatch;
    const ReadFormat asked{pixels.arguments.format, pixels.arguments.type};
    return require(
        context.profile.is_desktop() || asked == standard_read_format(buffer) || asked == preferred_read_format(buffer),
        GL_INVALID_OPERATION, "OpenGL ES cannot read this buffer in that format and type");
}

Transfer read_transfer(const Context& context, const Format& buffer) {
    Transfer transfer = current_transfer(context);
    if (clamps_color(context.color.clamp_read, component_type(buffer) == GL_FLOAT)) transfer.clamp_colors();
    return transfer;
}

}  // namespace

bool answer_read_format(Context& context, GLenum name, Answer& answer) {
    if (name != GL_IMPLEMENTATION_COLOR_READ_FORMAT && name != GL_IMPLEMENTATION_COLOR_READ_TYPE) return false;
    const Buffers& buffers = bound_buffers(context, Role::read);
    const engine::Surface& surface = buffers.surfaces.colors[0];
    if (!check(context, require(bool(surface), GL_INVALID_OPERATION, "there is no complete read buffer"))) return true;
    const ReadFormat preferred = preferred_read_format(surface.image->format());
    return answer.set(name == GL_IMPLEMENTATION_COLOR_READ_FORMAT ? preferred.format : preferred.type);
}

// Memory for pixels outside the framebuffer is left alone.
Error apply_read_pixels(Context& context, GLint x, GLint y, GLsizei width, GLsizei height, GLenum format, GLenum type,
                        void* data) {
    const ClientPixels pixels = pixels_to_pack(context, {format, type, data}, {width, height});
    if (const Error error = pixels.check(context.profile)) return error;
    ReadSource source;
    if (const Error error = find_read_source(context, pixels.described().kind, source)) return error;
    if (const Error error = check_read_format(context, pixels, source)) return error;
    const Rect area = intersect(Rect::from_size(x, y, width, height), source.bounds);
    const ClientImage target = pixels.for_writing(context);
    if (area.empty() || !target) return {};

    SourcePixels read = source.read(context, area);
    read.planes.values.format = without_aliases(read.planes.values.format);
    target.from(area.x0 - x, area.y0 - y)
        .pack(read_transfer(context, read.planes.values.format), read.planes, area.width(), area.height(),
              ClientImage::Luminance::sum);
    return {};
}

}  // namespace rastrum::gl
