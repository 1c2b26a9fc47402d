// The values that commands set, in the groups that glPushAttrib saves. Defaults are those of GL 2.1 §6.2.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "gl/api.h"
#include "gl/fixed/matrix.h"
#include "gl/image/image_state.h"
#include "gl/state/capability.h"
#include "gl/values.h"
#include "gl/vertex/attributes.h"

namespace rastrum::gl {

inline constexpr Vec4 kOpaqueBlack{0, 0, 0, 1}, kOpaqueWhite{1, 1, 1, 1};

// ---- Vertices

enum MaterialPart : uint8_t { kAmbient, kDiffuse, kSpecular, kEmission, kShininess, kMaterialParts };

constexpr int material_attribute(int face, int part) { return kMaterial0 + face * kMaterialParts + part; }

// The current value of each attribute, materials included.
using CurrentValues = std::array<Vec4, kAttributeCount>;
CurrentValues initial_current_values();

struct RasterPosition {
    Vec4 window{0, 0, 0, 1};  // x, y, z, and clip w.
    bool valid = true;
    float distance = 0;  // From the eye, or the fog coordinate.
    float index = 1;
    Vec4 color = kOpaqueWhite, secondary_color = kOpaqueBlack;
    std::array<Vec4, kMaxTextureUnits> tex_coords{kOpaqueBlack, kOpaqueBlack, kOpaqueBlack, kOpaqueBlack,
                                                  kOpaqueBlack, kOpaqueBlack, kOpaqueBlack, kOpaqueBlack};
};

inline constexpr size_t kMaxMatrixStackDepth = 64;
inline constexpr size_t kMaxProgramMatrices = 8;

struct MatrixStack {
    size_t depth() const { return saved.size() + 1; }

    Matrix top = kIdentity;
    std::vector<Matrix> saved;
};

struct Matrices {
    MatrixStack modelview, projection, color;
    std::array<MatrixStack, kMaxTextureUnits + 1> texture;  // The last stands in for the units that have none.
    std::array<MatrixStack, kMaxProgramMatrices> program;
};

const MatrixStack& current_stack(const Context& context);  // That of the matrix mode.

struct TransformState {
    GLenum matrix_mode = GL_MODELVIEW;
    std::array<Vec4, kMaxClipPlanes> clip_planes{};  // In eye coordinates.
    GLenum clip_origin = GL_LOWER_LEFT, clip_depth_mode = GL_NEGATIVE_ONE_TO_ONE;
};

struct ViewportState {
    std::array<GLint, 4> box{};  // x, y, width, height
    std::array<double, 2> depth_range{0, 1};
};

struct Light {
    Vec4 ambient = kOpaqueBlack, diffuse = kOpaqueBlack, specular = kOpaqueBlack;
    Vec4 position{0, 0, 1, 0};  // In eye coordinates, as is the direction.
    Vec3 spot_direction{0, 0, -1};
    float spot_exponent = 0, spot_cutoff = 180;
    Vec3 attenuation{1, 0, 0};  // Constant, linear, quadratic.
};

struct LightingState {
    std::array<Light, kMaxLights> lights{Light{.diffuse = kOpaqueWhite, .specular = kOpaqueWhite}};
    Vec4 ambient{0.2F, 0.2F, 0.2F, 1};
    bool local_viewer = false, two_sided = false;
    GLenum color_control = GL_SINGLE_COLOR;
    GLenum shade_model = GL_SMOOTH, provoking_vertex = GL_LAST_VERTEX_CONVENTION;
    GLenum clamp_vertex = GL_TRUE;
    GLenum color_material_face = GL_FRONT_AND_BACK, color_material_mode = GL_AMBIENT_AND_DIFFUSE;
    std::array<Vec3, 2> color_indexes{{{0, 1, 1}, {0, 1, 1}}};
};

// ---- Texturing and fog

struct TexGen {
    GLenum mode = GL_EYE_LINEAR;
    Vec4 object_plane{}, eye_plane{};
};

struct Combiner {
    GLenum function = GL_MODULATE;
    std::array<GLenum, 3> sources{GL_TEXTURE, GL_PREVIOUS, GL_CONSTANT};
    std::array<GLenum, 3> operands{GL_SRC_ALPHA, GL_SRC_ALPHA, GL_SRC_ALPHA};
    float scale = 1;
};

struct TextureUnit {
    uint8_t enabled_targets = 0;  // Bit i stands for TextureTarget i.
    uint8_t enabled_texgens = 0;  // Bit 0 is s.
    std::array<TexGen, 4> texgens{
        {{GL_EYE_LINEAR, {1, 0, 0, 0}, {1, 0, 0, 0}}, {GL_EYE_LINEAR, {0, 1, 0, 0}, {0, 1, 0, 0}}}};
};
using TextureUnits = std::array<TextureUnit, kMaxTextureUnits>;

// Every unit has one. Past kMaxTextureUnits, only its bias has an effect.
struct TextureEnvironment {
    GLenum mode = GL_MODULATE;
    Vec4 color{};
    Combiner rgb{.operands = {GL_SRC_COLOR, GL_SRC_COLOR, GL_SRC_ALPHA}}, alpha;
    float lod_bias = 0;
};

struct FogState {
    GLenum mode = GL_EXP, source = GL_FRAGMENT_DEPTH;
    Vec4 color{};
    float density = 1, start = 0, end = 1, index = 0;
};

// ---- Rasterisation

struct PointState {
    float size = 1, min_size = 0, max_size = 255, fade_threshold = 1;
    Vec3 attenuation{1, 0, 0};
    uint8_t replaced_coordinates = 0;  // Bit i: sprites replace the coordinates of texture unit i.
    GLenum sprite_origin = GL_UPPER_LEFT;
};

struct LineState {
    float width = 1;
    GLint stipple_factor = 1;
    GLushort stipple_pattern = 0xffff;
};

struct PolygonState {
    GLenum cull_face = GL_BACK, front_face = GL_CCW;
    std::array<GLenum, 2> modes{GL_FILL, GL_FILL};  // Front, back.
    float offset_factor = 0, offset_units = 0;
};

struct MultisampleState {
    float coverage = 1;
    bool inverts_coverage = false;
    GLbitfield sample_mask = ~0U;
};

// ---- Fragments

struct StencilSide {
    bool operator==(const StencilSide&) const = default;

    GLenum function = GL_ALWAYS;
    GLint reference = 0;
    GLuint value_mask = ~0U, write_mask = ~0U;
    GLenum on_fail = GL_KEEP, on_depth_fail = GL_KEEP, on_pass = GL_KEEP;
};

struct StencilState {
    static constexpr int kFront = 0, kBack = 1, kTwoSideBack = 2;  // EXT_stencil_two_side has a back of its own.

    std::array<StencilSide, 3> sides;
    int active_side = kFront;
};

struct DepthState {
    GLenum function = GL_LESS;
    bool write_mask = true;
};

// For each draw buffer. Bit 0 is red.
using ColorMasks = std::array<uint8_t, kMaxBlendSwitches>;

// Whether one of the controls of glClampColor clamps, given whether any colour buffer holds floats.
constexpr bool clamps_color(GLenum control, bool has_float_buffer) {
    return control == GL_FIXED_ONLY ? !has_float_buffer : control != GL_FALSE;
}

struct ColorState {
    GLenum alpha_function = GL_ALWAYS;
    float alpha_reference = 0;
    std::array<GLenum, 2> blend_equations{GL_FUNC_ADD, GL_FUNC_ADD};        // Colour, alpha.
    std::array<GLenum, 4> blend_factors{GL_ONE, GL_ZERO, GL_ONE, GL_ZERO};  // Source and target of colour, then alpha.
    Vec4 blend_color{};
    GLenum logic_op = GL_COPY;
    ColorMasks write_masks{0xf, 0xf, 0xf, 0xf, 0xf, 0xf, 0xf, 0xf};
    GLenum clamp_fragment = GL_FIXED_ONLY, clamp_read = GL_FIXED_ONLY;
    GLuint index_mask = ~0U;
    float clear_index = 0;
};

// ---- The rest

struct GridAxis {
    GLint segments = 1;
    float from = 0, to = 1;
};

struct GridState {
    GridAxis curve, u, v;
};

inline constexpr std::array<GLenum, 8> kHintNames{GL_PERSPECTIVE_CORRECTION_HINT,
                                                  GL_POINT_SMOOTH_HINT,
                                                  GL_LINE_SMOOTH_HINT,
                                                  GL_POLYGON_SMOOTH_HINT,
                                                  GL_FOG_HINT,
                                                  GL_GENERATE_MIPMAP_HINT,
                                                  GL_TEXTURE_COMPRESSION_HINT,
                                                  GL_FRAGMENT_SHADER_DERIVATIVE_HINT};

template <class T, size_t size>
constexpr std::array<T, size> filled(T value) {
    std::array<T, size> values{};
    values.fill(value);
    return values;
}

// All of the state that glPushAttrib can save, apart from that in ImageState.
struct AttributeState {
    Capabilities enabled;
    CurrentValues current = initial_current_values();
    RasterPosition raster_position;
    TransformState transform;
    ViewportState viewport;
    LightingState lighting;
    TextureUnits texture_units;
    std::array<TextureEnvironment, kMaxTextureImageUnits> environments;
    int active_texture = 0;  // From kMaxTextureUnits up, a unit has no coordinates and only shaders sample it.
    FogState fog;
    PointState point;
    LineState line;
    PolygonState polygon;
    StipplePattern polygon_stipple = filled<uint32_t, 32>(~0U);
    MultisampleState multisample;
    std::array<GLint, 4> scissor_box{};  // x, y, width, height
    StencilState stencil;
    DepthState depth;
    ColorState color;
    GridState grid;
    std::array<GLenum, kHintNames.size()> hints = filled<GLenum, kHintNames.size()>(GL_DONT_CARE);
    GLuint list_base = 0;
};

}  // namespace rastrum::gl
