// Applications that ask for more memory than there is, or queue work without ever flushing.
#include <algorithm>

#include "robustness/harness.h"

namespace {

constexpr size_t kMiB = 1 << 20;

bool allocation_refused() {
    const std::vector<GLenum> errors = take_errors();
    for (GLenum error : errors)
        require(error == GL_OUT_OF_MEMORY || error == GL_INVALID_VALUE, format("unexpected GL error %#x", error));
    return !errors.empty();
}

// A driver may put off allocating until first use, so each of these uses what it was granted.
bool buffer_refused(GLuint buffer, size_t bytes) {
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, bytes, nullptr, GL_STATIC_DRAW);
    if (allocation_refused()) return true;
    glMapBuffer(GL_ARRAY_BUFFER, GL_WRITE_ONLY);
    return allocation_refused();
}

bool huge_texture_refused(GLuint texture) {
    constexpr int kSide = 1024, kLayers = 512;  // 8 GiB.
    glBindTexture(GL_TEXTURE_2D_ARRAY, texture);
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_RGBA32F, kSide, kSide, kLayers, 0, GL_RGBA, GL_FLOAT, nullptr);
    if (allocation_refused()) return true;
    const std::vector<Vec4> texels(kSide * kSide, {0.1f, 0.2f, 0.3f, 0.4f});
    for (int layer = 0; layer < kLayers; ++layer) {
        glTexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, 0, 0, layer, kSide, kSide, 1, GL_RGBA, GL_FLOAT, texels.data());
        if (allocation_refused()) return true;
    }
    return false;
}

void allocation_past_cap() {
    cap_address_space();
    const Context context;
    std::array<GLuint, 10> buffers{};
    GLuint texture = 0;
    glGenBuffers(buffers.size(), buffers.data());
    glGenTextures(1, &texture);
    step("allocating one 6 GiB buffer");
    require(buffer_refused(buffers[0], 6144 * kMiB), "no error for a 6 GiB buffer");
    step("allocating one 8 GiB texture");
    require(huge_texture_refused(texture), "no error for an 8 GiB texture");
    glDeleteTextures(1, &texture);
    step("allocating 512 MiB buffers until memory runs out");
    require(std::ranges::any_of(buffers, [](GLuint b) { return buffer_refused(b, 512 * kMiB); }),
            "no error for 5 GiB of buffers");
    glDeleteBuffers(buffers.size(), buffers.data());
    step("drawing afterwards");
    context.prove_alive();
}

// One triangle around the centre of each pixel.
std::vector<Vec4> pixel_triangles() {
    constexpr float kPixel = 2.0f / kSize;
    std::vector<Vec4> positions;
    for (float y = -1; y < 1; y += kPixel)
        for (float x = -1; x < 1; x += kPixel)
            positions.insert(positions.end(),
                             {{x, y, 0, 1}, {x + kPixel, y, 0, 1}, {x + kPixel / 2, y + kPixel, 0, 1}});
    return positions;
}

// Every pixel is drawn 32 times with additive blending, so a dropped draw shows.
void two_million_draws() {
    constexpr int kPixels = kSize * kSize, kPasses = 32;
    const Context context;
    use_program("out vec4 color; void main() { color = vec4(4.0 / 255.0); }");
    bind_positions(pixel_triangles());
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    clear({0, 0, 0, 0});
    glFinish();
    const long before = process_status("VmRSS");
    long peak = before;
    for (int pass = 0; pass < kPasses; ++pass) {
        for (int pixel = 0; pixel < kPixels; ++pixel) glDrawArrays(GL_TRIANGLES, 3 * pixel, 3);
        peak = std::max(peak, process_status("VmRSS"));
    }
    require_solid({4 * kPasses, 4 * kPasses, 4 * kPasses, 4 * kPasses});
    const long grown_mib = (peak - before) / 1024;
    const std::string summary = format("RSS grew by %ld MiB", grown_mib);
    require(grown_mib <= 256, summary);
    note(summary);
    context.prove_alive();
}

}  // namespace

std::vector<Case> memory_cases() {
    return {
        {"allocation-past-cap", allocation_past_cap},
        {"two-million-draws", two_million_draws},
    };
}
