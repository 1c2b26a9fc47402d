// One lookup for each pixel. The coordinates are turned, so that no driver can treat the draw as a copy.
#include "features/formats.h"
#include "features/scene.h"

namespace features {
namespace {

constexpr int kSide = 512;

/// `lookup` may use the sampler `image` and the coordinates `p`, which move about 1/512 for each pixel.
Work sampled(const Job& job, const std::string& sampler, const std::string& lookup) {
    use_program({"uniform " + sampler + " image; void main() { vec2 p = uv; gl_FragColor = vec4(" + lookup + "); }", R"(
        out vec2 uv;
        void main() {
            gl_Position = gl_ModelViewProjectionMatrix * gl_Vertex;
            uv = mat2(0.96, 0.28, -0.28, 0.96) * gl_Vertex.xy / 560;
        })"});
    return cleared(drawer(grid(job, job.width, job.height)));
}

Work sampled_2d(const Job& job) { return sampled(job, "sampler2D", "texture(image, p)"); }

Work texture_1d(const Job& job) {
    new_texture(GL_TEXTURE_1D);
    glTexImage1D(GL_TEXTURE_1D, 0, GL_RGBA8, kSide, 0, GL_RGBA, GL_UNSIGNED_BYTE, pattern(kSide, 1).data());
    return sampled(job, "sampler1D", "texture(image, p.x)");
}

void define_square(GLenum target) {
    glTexImage2D(target, 0, GL_RGBA8, kSide, kSide, 0, GL_RGBA, GL_UNSIGNED_BYTE, pattern(kSide, kSide).data());
}

Work texture_square(const Job& job, GLenum target, const char* sampler, const char* lookup) {
    new_texture(target);
    define_square(target);
    return sampled(job, sampler, lookup);
}

Work texture_layers(const Job& job, GLenum target, const char* sampler, const char* lookup) {
    new_texture(target);
    glTexImage3D(target, 0, GL_RGBA8, 128, 128, 64, 0, GL_RGBA, GL_UNSIGNED_BYTE, pattern(128, 128 * 64).data());
    return sampled(job, sampler, lookup);
}

Work texture_cube(const Job& job, bool seamless) {
    new_texture(GL_TEXTURE_CUBE_MAP);
    for (int face = 0; face < 6; ++face) define_square(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face);
    if (seamless) glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
    return sampled(job, "samplerCube", "texture(image, vec3(p - 1, 0.7))");
}

Work texture_buffer(const Job& job) {
    new_texture(GL_TEXTURE_BUFFER);
    const auto texels = pattern(kSide, kSide);
    glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA8, new_buffer(GL_TEXTURE_BUFFER, texels.size(), texels.data()));
    return sampled(job, "samplerBuffer", "texelFetch(image, int(fract(p.y) * 511) * 512 + int(fract(p.x) * 511))");
}

Work texture_multisample(const Job& job) {
    const GLuint texture = new_texture(GL_TEXTURE_2D_MULTISAMPLE);
    glTexImage2DMultisample(GL_TEXTURE_2D_MULTISAMPLE, 4, GL_RGBA8, job.width, job.height, GL_TRUE);
    new_framebuffer(job, GL_RGBA8, 4);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, texture, 0);
    cleared(drawer(grid(job, 64, 64))).frame();
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    return sampled(job, "sampler2DMS",
                   "(texelFetch(image, ivec2(gl_FragCoord), 0) + texelFetch(image, ivec2(gl_FragCoord), 3)) / 2");
}

Work texture_shadow(const Job& job) {
    pattern_texture(kSide, kSide, kDepth);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    return sampled(job, "sampler2DShadow", "texture(image, vec3(p, 0.45))");
}

Work texture_integer(const Job& job) {
    pattern_texture(kSide, kSide, {"", GL_RGBA8UI, GL_RGBA_INTEGER, GL_UNSIGNED_BYTE, 4});
    for (const GLenum name : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER}) {
        glTexParameteri(GL_TEXTURE_2D, name, GL_NEAREST);
    }
    return sampled(job, "usampler2D", "texture(image, p) / 255.0");
}

Work filtered(const Job& job, GLenum filter, float anisotropy) {
    pattern_texture(kSide, kSide);
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter == GL_NEAREST ? GL_NEAREST : GL_LINEAR);
    glTexParameterf(GL_TEXTURE_2D, GL_TEXTURE_MAX_ANISOTROPY, anisotropy);
    return sampled(job, "sampler2D", anisotropy > 1 ? "texture(image, p * vec2(1.5, 6))" : "texture(image, p * 1.7)");
}

Work wrapped(const Job& job, GLenum mode) {
    pattern_texture(500, 300);
    for (const GLenum name : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T}) glTexParameteri(GL_TEXTURE_2D, name, mode);
    return sampled_2d(job);
}

Work in_format(const Job& job, PixelFormat format) {
    pattern_texture(kSide, kSide, format);
    return sampled_2d(job);
}

Work in_blocks(const Job& job, BlockFormat format) {
    new_texture(GL_TEXTURE_2D);
    const auto blocks = noise(format.size(kSide, kSide));
    glCompressedTexImage2D(GL_TEXTURE_2D, 0, format.internal, kSide, kSide, 0, blocks.size(), blocks.data());
    return sampled_2d(job);
}

}  // namespace

Rows texture_rows() {
    Rows rows = {
        {"texture-1d", texture_1d},
        {"texture-2d", with(in_format, kRgba8), kEveryDoor},
        {"texture-3d", with(texture_layers, GL_TEXTURE_3D, "sampler3D", "texture(image, vec3(p, p.x - p.y))")},
        {"texture-cube", with(texture_cube, false)},
        {"texture-cube-seamless", with(texture_cube, true)},
        {"texture-rectangle",
         with(texture_square, GL_TEXTURE_RECTANGLE, "sampler2DRect", "texture(image, fract(p) * 512)")},
        {"texture-1d-array",
         with(texture_square, GL_TEXTURE_1D_ARRAY, "sampler1DArray", "texture(image, p * vec2(1, 200))")},
        {"texture-2d-array",
         with(texture_layers, GL_TEXTURE_2D_ARRAY, "sampler2DArray", "texture(image, vec3(p, p.x * 16))")},
        {"texture-buffer", texture_buffer},
        {"texture-multisample", texture_multisample},
        {"texture-shadow", texture_shadow},
        {"filter-nearest", with(filtered, GL_NEAREST, 1)},
        {"filter-linear", with(filtered, GL_LINEAR, 1)},
        {"filter-nearest-mipmap", with(filtered, GL_NEAREST_MIPMAP_LINEAR, 1)},
        {"filter-linear-mipmap", with(filtered, GL_LINEAR_MIPMAP_NEAREST, 1)},
        {"filter-trilinear", with(filtered, GL_LINEAR_MIPMAP_LINEAR, 1)},
        {"filter-anisotropic", with(filtered, GL_LINEAR_MIPMAP_LINEAR, 8)},
        {"wrap-repeat", with(wrapped, GL_REPEAT)},
        {"wrap-mirror", with(wrapped, GL_MIRRORED_REPEAT)},
        {"wrap-edge", with(wrapped, GL_CLAMP_TO_EDGE)},
        {"wrap-border", with(wrapped, GL_CLAMP_TO_BORDER)},
        {"sample-rgba8ui", texture_integer},
    };
    const std::string prefix = "sample-";
    for (const PixelFormat& format : kTextureFormats) rows.push_back({prefix + format.name, with(in_format, format)});
    for (const BlockFormat& format : kBlockFormats) rows.push_back({prefix + format.name, with(in_blocks, format)});
    return rows;
}

}  // namespace features
