// The accumulation buffer: GL 2.1 §4.2.4.
#include "gl/image/framebuffer/accumulation.h"

#include <algorithm>

#include "engine/renderer.h"
#include "gl/context.h"
#include "gl/draw/render_mode.h"
#include "gl/embedding.h"
#include "gl/image/framebuffer/framebuffer.h"
#include "gl/image/framebuffer/read_source.h"
#include "gl/image/pixel/direct.h"
#include "gl/image/private.h"
#include "gl/image/strips.h"

namespace rastrum::gl {
namespace {

engine::Surface accumulation_buffer(const Context& context) {
    Drawable* window = bound_drawable(context, Role::draw);
    return {window ? window->accumulation() : nullptr};
}

float* sums_in_row(const engine::PixelRows& sums, int y) { return reinterpret_cast<float*>(sums.at(0, y)); }

template <class Change>
void change_sums(const engine::PixelRows& sums, const Rect& area, Change change) {
    for_each_strip(area.width(), area.height(), [&](int first_row, int rows) {
        for (int y = first_row; y < first_row + rows; ++y)
            change(std::span(sums_in_row(sums.from(area.x0, area.y0), y), area.width() * 4));
    });
}

void load_scaled_row(float* __restrict sums, const float* __restrict colors, int count, float factor) {
#pragma omp simd
    for (int i = 0; i < count; ++i) sums[i] = colors[i] * factor;
}

void add_scaled_row(float* __restrict sums, const float* __restrict colors, int count, float factor) {
#pragma omp simd
    for (int i = 0; i < count; ++i) sums[i] += colors[i] * factor;
}

Error accumulate_colors(Context& context, const engine::Surface& buffer, Rect area, float factor, bool replace) {
    ReadSource source;
    if (const Error error = find_read_source(context, PixelKind::color, source)) return error;
    if (area.empty()) return {};
    const SourcePixels colors = source.read(context, area);
    engine::Renderer& renderer = context.renderer();
    const engine::PixelRows sums =
        (replace ? renderer.overwrite(buffer, area) : renderer.write(buffer, area)).from(area.x0, area.y0);
    const int width = area.width();
    const auto change_row = replace ? load_scaled_row : add_scaled_row;
    for_each_strip(width, area.height(), [&](int first_row, int rows) {
        const FloatPixels<FloatColor> strip(width, rows);
        strip.load(colors.planes.values.from(0, first_row));
        const auto* floats = reinterpret_cast<const float*>(strip.values().data());
        for (int y = 0; y < rows; ++y)
            change_row(sums_in_row(sums, first_row + y), floats + y * width * 4, width * 4, factor);
    });
    return {};
}

void scale_and_bias_sums(Context& context, const engine::Surface& buffer, const Rect& area, float scale, float bias) {
    if (area.empty()) return;
    change_sums(context.renderer().write(buffer, area), area, [=](std::span<float> sums) {
        float* const values = sums.data();
#pragma omp simd
        for (size_t i = 0; i < sums.size(); ++i) values[i] = values[i] * scale + bias;
    });
}

void return_sums(Context& context, const engine::Surface& buffer, const Rect& area, float factor) {
    apply_draw_framebuffer(context);
    if (const engine::Surface target = plain_color_target(context); target && factor == 1 && !area.empty())
        return ReadSource{PixelKind::color, {buffer}}.copy(context, Transfer(), area, {target}, area);
    const stages::BlendMode mode{.write_mask = context.color.write_masks[0],
                                 .dither = context.enabled[Capability::dither]};
    blit_color(context, {area}, buffer, {.factor = factor, .mode = mode});
}

}  // namespace

void clear_accumulation_buffer(Context& context) {
    const engine::Surface buffer = accumulation_buffer(context);
    const Rect area = drawing_area(context);
    if (!buffer || area.empty()) return;
    change_sums(context.renderer().overwrite(buffer, area), area,
                [value = context.images.clear.accumulation](std::span<float> sums) {
                    for (size_t i = 0; i < sums.size(); i += 4) std::copy(value.begin(), value.end(), &sums[i]);
                });
}

void apply_clear_accum(Context& context, GLfloat red, GLfloat green, GLfloat blue, GLfloat alpha) {
    const auto clamped = [](float value) { return value < 0 ? -saturate(-value) : saturate(value); };
    context.images.clear.accumulation = {clamped(red), clamped(green), clamped(blue), clamped(alpha)};
}

Error apply_accum(Context& context, GLenum operation, GLfloat value) {
    if (operation < GL_ACCUM || operation > GL_ADD) return {GL_INVALID_ENUM, "op is not an accumulation operation"};
    const engine::Surface buffer = accumulation_buffer(context);
    if (!buffer) return {GL_INVALID_OPERATION, "the framebuffer has no accumulation buffer"};
    if (bound_drawable(context, Role::read) != bound_drawable(context, Role::draw))
        return {GL_INVALID_OPERATION, "the read and draw framebuffers differ"};
    const Rect area = changes_pixels(context) ? drawing_area(context) : Rect{};
    switch (operation) {
        case GL_MULT: scale_and_bias_sums(context, buffer, area, value, 0); return {};
        case GL_ADD: scale_and_bias_sums(context, buffer, area, 1, value); return {};
        case GL_RETURN: return_sums(context, buffer, area, value); return {};
        default: return accumulate_colors(context, buffer, area, value, operation == GL_LOAD);
    }
}

}  // namespace rastrum::gl
