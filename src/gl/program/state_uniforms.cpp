#include "gl/program/state_uniforms.h"

#include <cmath>
#include <cstring>

#include "gl/context.h"
#include "gl/draw/color_clamp.h"
#include "gl/fixed/lighting.h"
#include "gl/program/assembly/assembly_state.h"

namespace rastrum::gl {
namespace {

using glsl::State;

// Writes floats and arrays of them one after another.
class StateWriter {
public:
    explicit StateWriter(std::byte* start) : next_(start) {}

    template <class... Values>
    void put(const Values&... values) {
        ((std::memcpy(next_, &values, sizeof values), next_ += sizeof values), ...);
    }

private:
    std::byte* next_;
};

// Its columns are what the planes of the identity become.
Matrix inverse_transpose(const Matrix& matrix) {
    Matrix result;
    for (size_t column = 0; column < 4; ++column) {
        Vec4 unit{};
        unit[column] = 1;
        std::copy_n(transform_plane(matrix, unit).begin(), 4, result.begin() + 4 * column);
    }
    return result;
}

Matrix in_form(const Matrix& matrix, glsl::MatrixForm form) {
    switch (form) {
        case glsl::MatrixForm::plain: return matrix;
        case glsl::MatrixForm::transpose: return transpose(matrix);
        case glsl::MatrixForm::inverse: return transpose(inverse_transpose(matrix));
        default: return inverse_transpose(matrix);
    }
}

Vec3 column_of(const Matrix& matrix, size_t i) { return {matrix[4 * i], matrix[4 * i + 1], matrix[4 * i + 2]}; }

void put_transform(const Context& context, const glsl::StateUniform& uniform, int index, StateWriter& out) {
    const Matrices& matrices = context.matrices;
    const Matrix& modelview = matrices.modelview.top;
    switch (uniform.state) {
        case State::modelview_matrix: return out.put(in_form(modelview, uniform.form));
        case State::projection_matrix: return out.put(in_form(matrices.projection.top, uniform.form));
        case State::modelview_projection_matrix:
            return out.put(in_form(multiply(matrices.projection.top, modelview), uniform.form));
        case State::texture_matrix: return out.put(in_form(matrices.texture[index].top, uniform.form));
        default: break;
    }
    // GL 2.1 §2.11.3 transforms a normal as a plane. Unless the matrix is projective, its 3x3 part decides that.
    const bool is_affine = modelview[3] == 0 && modelview[7] == 0 && modelview[11] == 0;
    const Matrix normal = is_affine ? normal_matrix(modelview, false) : inverse_transpose(modelview);
    const Vec3 last = column_of(normal, 2);
    if (uniform.state == State::normal_scale) return out.put(1 / std::sqrt(dot(last, last)));
    out.put(column_of(normal, 0), column_of(normal, 1), last);
}

const Vec4& material_part(const Context& context, bool back, MaterialPart part) {
    const int attribute = material_attribute(back, part);
    return context.current[has_bit(tracked_materials(context), attribute) ? kColor : attribute];
}

void put_material(const Context& context, bool back, StateWriter& out) {
    for (const MaterialPart part : {kEmission, kAmbient, kDiffuse, kSpecular})
        out.put(material_part(context, back, part));
    out.put(material_part(context, back, kShininess)[0]);
}

void put_scene_color(const Context& context, bool back, StateWriter& out) {
    const Vec4 &emission = material_part(context, back, kEmission), &ambient = material_part(context, back, kAmbient);
    for (int i = 0; i < 3; ++i) out.put(emission[i] + ambient[i] * context.lighting.ambient[i]);
    out.put(material_part(context, back, kDiffuse)[3]);
}

// Alpha is the material's alone, as in lighting.
void put_light_product(const Context& context, bool back, const Light& light, StateWriter& out) {
    const auto put_product = [&](const Vec4& color, MaterialPart part) {
        const Vec4& material = material_part(context, back, part);
        out.put(color[0] * material[0], color[1] * material[1], color[2] * material[2], material[3]);
    };
    put_product(light.ambient, kAmbient);
    put_product(light.diffuse, kDiffuse);
    put_product(light.specular, kSpecular);
}

void put_light(const Light& light, StateWriter& out) {
    const Vec3 direction = normalized(xyz(light.position));
    const Vec3 half_vector = normalized(Vec3{direction[0], direction[1], direction[2] + 1});
    out.put(light.ambient, light.diffuse, light.specular, light.position, half_vector, 1.0F, light.spot_direction,
            light.spot_exponent, light.spot_cutoff, float(sine_cosine(light.spot_cutoff).cosine), light.attenuation);
}

void put_texgen_plane(const TextureUnit& unit, State state, StateWriter& out) {
    const int plane = int(state) - int(State::eye_plane_s);
    out.put(plane < 4 ? unit.texgens[plane].eye_plane : unit.texgens[plane - 4].object_plane);
}

void put_state(const Context& context, const glsl::StateUniform& uniform, int index, StateWriter& out) {
    const State state = uniform.state;
    if (state >= State::modelview_matrix && state <= State::normal_scale)
        return put_transform(context, uniform, index, out);
    const auto [near, far] = context.viewport.depth_range;
    const PointState& point = context.point;
    const FogState& fog = context.fog;
    switch (state) {
        case State::depth_range: return out.put(float(near), float(far), float(far - near));
        case State::clip_plane: return out.put(context.transform.clip_planes[index]);
        case State::point:
            return out.put(point.size, point.min_size, point.max_size, point.fade_threshold, point.attenuation);
        case State::front_material:
        case State::back_material: return put_material(context, state == State::back_material, out);
        case State::light_source: return put_light(context.lighting.lights[index], out);
        case State::light_model: return out.put(context.lighting.ambient);
        case State::front_light_model_product:
        case State::back_light_model_product:
            return put_scene_color(context, state == State::back_light_model_product, out);
        case State::front_light_product:
        case State::back_light_product:
            return put_light_product(context, state == State::back_light_product, context.lighting.lights[index], out);
        case State::program_matrix: return out.put(in_form(context.matrices.program[index].top, uniform.form));
        case State::texture_env_color: return out.put(fragment_constant(context, context.environments[index].color));
        case State::fog:
            return out.put(fragment_constant(context, fog.color), fog.density, fog.start, fog.end,
                           1 / (fog.end - fog.start));
        default: return put_texgen_plane(context.texture_units[index], state, out);
    }
}

}  // namespace

void write_state_uniform(const Context& context, glsl::Stage stage, const glsl::StateUniform& uniform,
                         std::span<std::byte> storage) {
    if (uniform.state == State::program_environment || uniform.state == State::program_local) {
        return write_program_parameters(context, stage, uniform, storage);
    }
    StateWriter out(&storage[uniform.offset]);
    for (uint32_t i = 0; i < uniform.elements; ++i) put_state(context, uniform, int(uniform.first + i), out);
}

bool changes_unnoticed(State state) {
    return state == State::front_material || state == State::back_material ||
           (state >= State::front_light_model_product && state <= State::back_light_product);
}

}  // namespace rastrum::gl
