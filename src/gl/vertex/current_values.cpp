// The commands that give vertices and their attributes. GL 2.1 §2.7 and §2.10
#include <exception>

#include "base/float_environment.h"
#include "gl/list/lists.h"
#include "gl/program/stage.h"
#include "gl/vertex/immediate.h"

namespace rastrum::gl {
namespace {

[[gnu::cold]] void allow_for_attribute(Context& context, int attribute) noexcept try {
    const StandardFloatEnvironment environment;
    attribute >= kMaterial0 ? allow_for(context, bit(attribute), 0) : allow_for(context, 0, bit(attribute));
} catch (const std::exception&) {
    report_out_of_memory(context, "glBegin");
}

void set_tex_coord(Context& context, int attribute, const Vec4& value) noexcept {
    if (value[3] != 1 && !has_bit(context.projective_inputs, attribute)) allow_for_attribute(context, attribute);
    context.current[attribute] = value;
}

void set_material(Context& context, int attribute, const Vec4& value) noexcept {
    if (same_bits(context.current[attribute], value)) return;
    if (!has_bit(context.varying_materials, attribute)) {
        // GL 2.1 §2.14.2: a vertex shader sees the change only after glEnd.
        const bool per_vertex = context.inside_begin() && !active_stages(context)[size_t(glsl::Stage::vertex)];
        per_vertex ? allow_for_attribute(context, attribute) : context.dirty.set(Dirty::vertex_uniforms);
    }
    context.current[attribute] = value;
}

Vec4 edge_flag_value(GLboolean flag) { return {flag ? 1.0F : 0.0F, 0, 0, 1}; }

}  // namespace

CurrentValues initial_current_values() {
    CurrentValues values = filled<Vec4, kAttributeCount>({0, 0, 0, 1});
    values[kNormal] = {0, 0, 1, 1};
    values[kColor] = kOpaqueWhite;
    values[kColorIndex] = values[kEdgeFlag] = {1, 0, 0, 1};
    for (const int face : {0, 1}) {
        values[material_attribute(face, kAmbient)] = {0.2F, 0.2F, 0.2F, 1};
        values[material_attribute(face, kDiffuse)] = {0.8F, 0.8F, 0.8F, 1};
    }
    return values;
}

void set_attribute(Context& context, int attribute, const Vec4& value) noexcept {
    if (attribute == kPosition || (attribute == kGenericAttribute && context.inside_begin())) {
        return context.immediate->add_vertex(context, value);
    }
    if (attribute >= kMaterial0) return set_material(context, attribute, value);
    if (attribute >= kTexCoord0 && attribute < kGenericAttribute) return set_tex_coord(context, attribute, value);
    context.current[attribute] = value;
}

void apply_vertex4f(Context& context, GLfloat x, GLfloat y, GLfloat z, GLfloat w) noexcept {
    context.immediate->add_vertex(context, {x, y, z, w});
}
void compile_vertex4f(Context& context, GLfloat x, GLfloat y, GLfloat z, GLfloat w) {
    record_attribute(context, kPosition, {x, y, z, w});
}

void apply_normal3f(Context& context, GLfloat x, GLfloat y, GLfloat z) noexcept {
    context.current[kNormal] = {x, y, z, 1};
}
void compile_normal3f(Context& context, GLfloat x, GLfloat y, GLfloat z) {
    record_attribute(context, kNormal, {x, y, z, 1});
}

void apply_color4f(Context& context, GLfloat red, GLfloat green, GLfloat blue, GLfloat alpha) noexcept {
    context.current[kColor] = {red, green, blue, alpha};
}
void compile_color4f(Context& context, GLfloat red, GLfloat green, GLfloat blue, GLfloat alpha) {
    record_attribute(context, kColor, {red, green, blue, alpha});
}

void apply_secondary_color3f(Context& context, GLfloat red, GLfloat green, GLfloat blue) noexcept {
    context.current[kSecondaryColor] = {red, green, blue, 1};
}
void compile_secondary_color3f(Context& context, GLfloat red, GLfloat green, GLfloat blue) {
    record_attribute(context, kSecondaryColor, {red, green, blue, 1});
}

void apply_indexf(Context& context, GLfloat index) noexcept { context.current[kColorIndex] = {index, 0, 0, 1}; }
void compile_indexf(Context& context, GLfloat index) { record_attribute(context, kColorIndex, {index, 0, 0, 1}); }

void apply_fog_coordf(Context& context, GLfloat value) noexcept { context.current[kFogCoordinate] = {value, 0, 0, 1}; }
void compile_fog_coordf(Context& context, GLfloat value) {
    record_attribute(context, kFogCoordinate, {value, 0, 0, 1});
}

void apply_edge_flag(Context& context, GLboolean flag) noexcept { context.current[kEdgeFlag] = edge_flag_value(flag); }
void compile_edge_flag(Context& context, GLboolean flag) {
    record_attribute(context, kEdgeFlag, edge_flag_value(flag));
}
void apply_edge_flagv(Context& context, const GLboolean* flag) noexcept { apply_edge_flag(context, *flag); }
void compile_edge_flagv(Context& context, const GLboolean* flag) { compile_edge_flag(context, *flag); }

void apply_tex_coord4f(Context& context, GLfloat s, GLfloat t, GLfloat r, GLfloat q) noexcept {
    set_tex_coord(context, kTexCoord0, {s, t, r, q});
}
void compile_tex_coord4f(Context& context, GLfloat s, GLfloat t, GLfloat r, GLfloat q) {
    record_attribute(context, kTexCoord0, {s, t, r, q});
}

// GL 2.1 §2.7 leaves a bad unit undefined, and gives it no error.
void apply_multi_tex_coord4f(Context& context, GLenum unit, GLfloat s, GLfloat t, GLfloat r, GLfloat q) noexcept {
    if (unit - GL_TEXTURE0 < kMaxTextureUnits) set_tex_coord(context, kTexCoord0 + (unit - GL_TEXTURE0), {s, t, r, q});
}
void compile_multi_tex_coord4f(Context& context, GLenum unit, GLfloat s, GLfloat t, GLfloat r, GLfloat q) {
    if (unit - GL_TEXTURE0 < kMaxTextureUnits)
        record_attribute(context, kTexCoord0 + (unit - GL_TEXTURE0), {s, t, r, q});
}

void apply_rectf(Context& context, GLfloat x1, GLfloat y1, GLfloat x2, GLfloat y2) {
    execute_primitive(context, GL_POLYGON, [&] {
        apply_vertex4f(context, x1, y1, 0, 1);
        apply_vertex4f(context, x2, y1, 0, 1);
        apply_vertex4f(context, x2, y2, 0, 1);
        apply_vertex4f(context, x1, y2, 0, 1);
    });
}

}  // namespace rastrum::gl
