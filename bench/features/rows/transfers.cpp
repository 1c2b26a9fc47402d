// Commands that move whole images.
#include <cmath>

#include "features/formats.h"
#include "features/scene.h"

namespace features {
namespace {

/// Fills the bound framebuffer with a picture, so that no part of it is merely cleared.
void paint(const Job& job) {
    glEnable(GL_DEPTH_TEST);
    cleared(drawer(grid(job, 32, 32))).frame();
    glDisable(GL_DEPTH_TEST);
}

Work into_texture(const Job& job, double pixel_bytes, const std::function<void()>& frame) {
    return {frame, [&job] { show_texture(job); }, job.pixels() * pixel_bytes};
}

Work upload(const Job& job, PixelFormat format) {
    pattern_texture(job.width, job.height, format);
    return into_texture(job, 2 * format.size, [&job, format, pixels = pattern(job.width, job.height, format)] {
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, job.width, job.height, format.format, format.type, pixels.data());
    });
}

Work upload_new(const Job& job) {
    return into_texture(job, 8, [&job, pixels = pattern(job.width, job.height), name = GLuint{0}]() mutable {
        glDeleteTextures(1, &name);
        name = new_texture(GL_TEXTURE_2D);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, job.width, job.height, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
    });
}

Work upload_pieces(const Job& job) {
    pattern_texture(job.width, job.height);
    return into_texture(job, 0, [&job, pixels = pattern(16, 16)] {
        for (int i = 0; i < job.count(4'000); ++i) {
            const auto [x, y] = scattered(job, i);
            glTexSubImage2D(GL_TEXTURE_2D, 0, std::min<int>(x, job.width - 16), std::min<int>(y, job.height - 16), 16,
                            16, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
        }
    });
}

/// A driver may decode blocks as they arrive or as they are sampled, so the frame also draws each texel once.
Work upload_blocks(const Job& job, BlockFormat format) {
    new_texture(GL_TEXTURE_2D);
    return {[&job, format, blocks = noise(format.size(job.width, job.height))] {
        glCompressedTexImage2D(GL_TEXTURE_2D, 0, format.internal, job.width, job.height, 0, blocks.size(),
                               blocks.data());
        show_texture(job);
    }};
}

Work upload_compressing(const Job& job, GLenum format) {
    new_texture(GL_TEXTURE_2D);
    return into_texture(
        job, 0, [=, width = job.width / 2, height = job.height / 2, pixels = pattern(job.width / 2, job.height / 2)] {
            glTexImage2D(GL_TEXTURE_2D, 0, format, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
        });
}

Work mipmaps(const Job& job, PixelFormat format, int width, int height) {
    pattern_texture(width, height, format);
    return {[] { glGenerateMipmap(GL_TEXTURE_2D); },
            [&job] {
                glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_BASE_LEVEL, 1);
                show_texture(job);
            },
            width * height * format.size * 4.0 / 3};
}

Work square_mipmaps(const Job& job, PixelFormat format) {
    const int side = 1 << int(std::log2(job.height));
    return mipmaps(job, format, side, side);
}

/// Draws the depth buffer of the read framebuffer as greys.
void show_depth(const Job& job) {
    new_texture(GL_TEXTURE_2D);
    glCopyTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT24, 0, 0, job.width, job.height, 0);
    show_texture(job);
}

Work blit_whole(const Job& job, PixelFormat from, PixelFormat to, int samples, GLbitfield mask) {
    const GLuint target = new_framebuffer(job, to.internal), source = new_framebuffer(job, from.internal, samples);
    paint(job);
    Work work{[=, &job] { blit(job, source, target, mask); }};
    if (mask != GL_COLOR_BUFFER_BIT) work.show = [&job] { show_depth(job); };
    work.bytes = job.pixels() * (from.size + to.size);
    return work;
}

/// `share` of each side of the source fills the destination.
Work blit_stretched(const Job& job, float share, bool flipped, GLenum filter) {
    new_framebuffer(job, GL_RGBA8);
    paint(job);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    const int top = flipped ? 0 : job.height;
    return {[=, &job] {
                glBlitFramebuffer(0, 0, job.width * share, job.height * share, 0, job.height - top, job.width, top,
                                  GL_COLOR_BUFFER_BIT, filter);
            },
            [] { glBindFramebuffer(GL_FRAMEBUFFER, 0); }, job.pixels() * 4 * (1 + share * share)};
}

Work copy_to_texture(const Job& job, PixelFormat format, bool defines) {
    paint(job);
    pattern_texture(job.width, job.height, format);
    return into_texture(job, 4 + format.size, [=, &job] {
        if (defines) return glCopyTexImage2D(GL_TEXTURE_2D, 0, format.internal, 0, 0, job.width, job.height, 0);
        glCopyTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 0, 0, job.width, job.height);
    });
}

/// A frame that fills memory in the format, which is then shown as a texture.
Work into_memory(const Job& job, const PixelFormat& format, int stored, const std::function<void(void*)>& read) {
    const auto pixels = std::make_shared<std::vector<uint8_t>>(job.pixels() * format.size);
    return {[=] { read(pixels->data()); },
            [=, &job] {
                new_texture(GL_TEXTURE_2D);
                glTexImage2D(GL_TEXTURE_2D, 0, format.internal, job.width, job.height, 0, format.format, format.type,
                             pixels->data());
                show_texture(job);
            },
            job.pixels() * (stored + format.size)};
}

/// `target` is the framebuffer's format, or null for the window system's.
Work read_back(const Job& job, PixelFormat format, const PixelFormat* target) {
    if (target) new_framebuffer(job, target->internal);
    paint(job);
    return into_memory(job, format, target ? target->size : 4, [=, &job](void* pixels) {
        glReadPixels(0, 0, job.width, job.height, format.format, format.type, pixels);
    });
}

Work read_texture(const Job& job) {
    pattern_texture(job.width, job.height);
    return into_memory(job, kRgba8, 4,
                       [](void* pixels) { glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels); });
}

/// A driver may put a clear off, so the frame reads what it cleared.
Work clear_and_read(const Job& job) {
    return into_memory(job, kRgba8, 4, [&job](void* pixels) {
        clear();
        draw_rectangle(0, 0, 16, 16);
        glReadPixels(0, 0, job.width, job.height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    });
}

Work accumulate(const Job& job) {
    paint(job);
    return {[] {
        glAccum(GL_LOAD, 0.5f);
        glAccum(GL_ACCUM, 0.5f);
        glAccum(GL_RETURN, 1);
    }};
}

Work bitmap_text(const Job& job) {
    constexpr int kGlyphs = 96, kRows = 13;
    const auto font = noise(kGlyphs * kRows);
    for (int glyph = 0; glyph < kGlyphs; ++glyph) {
        glNewList(1 + glyph, GL_COMPILE);
        glBitmap(8, kRows, 0, 0, 9, 0, &font[glyph * kRows]);
        glEndList();
    }
    return cleared([&job] {
        for (int word = 0; word < job.count(1'000); ++word) {
            const auto [x, y] = scattered(job, word);
            glWindowPos2i(x, y);
            for (int i = 0; i < 8; ++i) glCallList(1 + (word * 5 + i * 11) % kGlyphs);
        }
    });
}

Work bitmap_whole(const Job& job) {
    return cleared([&job, bits = noise((job.width + 7) / 8 * job.height)] {
        glBitmap(job.width, job.height, 0, 0, 0, 0, bits.data());
    });
}

Work draw_pixels(const Job& job, PixelFormat format, int zoom, bool blend) {
    if (blend) glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    glPixelZoom(zoom, zoom);
    const int width = job.width / zoom, height = job.height / zoom;
    // Two pictures in turn, as in a video: a driver may keep the last one.
    const std::array pictures = {pattern(width, height, format), noise(width * height * format.size)};
    Work work = cleared([=, turn = 0]() mutable {
        auto& picture = pictures[turn++ & 1];
        glDrawPixels(width, height, format.format, format.type, picture.data());
    });
    work.show = cleared([=] { glDrawPixels(width, height, format.format, format.type, pictures[0].data()); }).frame;
    work.bytes = job.pixels() * 4 + width * height * format.size;
    return work;
}

Work copy_pixels(const Job& job) {
    paint(job);
    glWindowPos2i(job.width / 2, 0);
    return {.frame = [&job] { glCopyPixels(0, 0, job.width / 2, job.height, GL_COLOR); }, .bytes = job.pixels() * 4};
}

}  // namespace

Rows transfer_rows() {
    constexpr GLbitfield kColor = GL_COLOR_BUFFER_BIT;
    Rows rows;
    const std::string prefix = "upload-";
    for (const PixelFormat& format : kTextureFormats) rows.push_back({prefix + format.name, with(upload, format)});
    for (const BlockFormat& format : kBlockFormats) rows.push_back({prefix + format.name, with(upload_blocks, format)});
    const Rows others = {
        {"upload-to-dxt1", with(upload_compressing, GL_COMPRESSED_RGB_S3TC_DXT1_EXT)},
        {"upload-to-dxt5", with(upload_compressing, GL_COMPRESSED_RGBA_S3TC_DXT5_EXT)},
        {"upload-new-texture", upload_new},
        {"upload-pieces", upload_pieces},
        {"mipmap-rgba8", with(square_mipmaps, kRgba8)},
        {"mipmap-r8", with(square_mipmaps, kR8)},
        {"mipmap-srgb8", with(square_mipmaps, kSrgb8)},
        {"mipmap-rgba16f", with(square_mipmaps, kRgba16f)},
        {"mipmap-odd", [](const Job& job) { return mipmaps(job, kRgba8, job.width - 1, job.height - 1); }},
        {"blit-copy", with(blit_whole, kRgba8, kRgba8, 0, kColor)},
        {"blit-convert", with(blit_whole, kRgba16f, kRgba8, 0, kColor)},
        {"blit-depth-stencil", with(blit_whole, kRgba8, kRgba8, 0, GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT)},
        {"blit-flipped", with(blit_stretched, 1, true, GL_NEAREST), kEveryDoor},
        {"blit-nearest", with(blit_stretched, 0.6f, false, GL_NEAREST)},
        {"blit-linear", with(blit_stretched, 0.6f, false, GL_LINEAR)},
        {"resolve-rgba8", with(blit_whole, kRgba8, kRgba8, 4, kColor)},
        {"resolve-rgba16f", with(blit_whole, kRgba16f, kRgba16f, 4, kColor)},
        {"resolve-depth", with(blit_whole, kRgba8, kRgba8, 4, GL_DEPTH_BUFFER_BIT)},
        {"copy-tex-image", with(copy_to_texture, kRgb8, true), kEveryDoor},
        {"copy-tex-sub-image", with(copy_to_texture, kRgba8, false)},
        {"copy-tex-depth", with(copy_to_texture, kDepth, false)},
        {"copy-pixels", copy_pixels},
        {"read-rgba8", with(read_back, kRgba8, nullptr), kEveryDoor},
        {"read-bgra8", with(read_back, kBgra8, nullptr)},
        {"read-rgb8", with(read_back, kRgb8, nullptr), kEveryDoor},
        {"read-r8", with(read_back, kR8, nullptr)},
        {"read-as-float", with(read_back, kRgba32f, nullptr)},
        {"read-rgba16f", with(read_back, kRgba16f, &kRgba16f)},
        {"read-rgba32f", with(read_back, kRgba32f, &kRgba32f)},
        {"read-depth", with(read_back, kDepth, nullptr), kEveryDoor},
        {"read-depth-stencil",
         with(read_back, PixelFormat{"", GL_DEPTH24_STENCIL8, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8, 4}, nullptr)},
        {"read-texture", read_texture},
        {"clear-and-read", clear_and_read},
        {"accumulation", accumulate, "glx,osmesa", Buffers::accumulation},  // Mesa's EGL has no such buffer.
        {"bitmap-text", bitmap_text},
        {"bitmap-whole", bitmap_whole},
        {"draw-pixels-rgba8", with(draw_pixels, kRgba8, 1, false), kEveryDoor},
        {"draw-pixels-rgb8", with(draw_pixels, kRgb8, 1, false)},
        {"draw-pixels-blended", with(draw_pixels, kRgba8, 1, true)},
        {"draw-pixels-zoomed", with(draw_pixels, kRgba8, 2, false)},
    };
    rows.insert(rows.end(), others.begin(), others.end());
    return rows;
}

}  // namespace features
