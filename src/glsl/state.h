// The OpenGL state that shaders and assembly programs can read by name.
#pragma once

#include <cstdint>

namespace rastrum::glsl {

// Each is stored as GLSL 1.20 §7.5 declares it: a word for each scalar, in order, matrices by columns.
enum class State : uint8_t {
    depth_range,  // near, far, diff
    modelview_matrix,
    projection_matrix,
    modelview_projection_matrix,
    texture_matrix,  // [texture_coordinates]
    normal_matrix,   // mat3
    normal_scale,
    clip_plane,      // [clip_distances]
    point,           // size, sizeMin, sizeMax, fadeThresholdSize, then constant, linear and quadratic attenuation
    front_material,  // vec4 emission, ambient, diffuse, specular; shininess
    back_material,
    // [lights] of vec4 ambient, diffuse, specular, position, halfVector; vec3 spotDirection; spotExponent, spotCutoff,
    // spotCosCutoff, then constant, linear and quadratic attenuation
    light_source,
    light_model,                // vec4 ambient
    front_light_model_product,  // vec4 sceneColor
    back_light_model_product,
    front_light_product,  // [lights] of vec4 ambient, diffuse, specular
    back_light_product,
    texture_env_color,  // [fixed_texture_units]
    eye_plane_s,        // [texture_coordinates], as are the next seven
    eye_plane_t,
    eye_plane_r,
    eye_plane_q,
    object_plane_s,
    object_plane_t,
    object_plane_r,
    object_plane_q,
    fog,  // vec4 color; density, start, end, scale
    // Only assembly programs read these.
    program_matrix,
    program_environment,  // [environment parameters] of vec4
    program_local,
};

enum class MatrixForm : uint8_t { plain, inverse, transpose, inverse_transpose };

// The words of one element.
constexpr uint32_t state_size(State state) {
    switch (state) {
        case State::normal_scale: return 1;
        case State::depth_range: return 3;
        case State::point: return 7;
        case State::fog: return 8;
        case State::normal_matrix: return 9;
        case State::front_light_product:
        case State::back_light_product: return 12;
        case State::modelview_matrix:
        case State::projection_matrix:
        case State::modelview_projection_matrix:
        case State::texture_matrix:
        case State::program_matrix: return 16;
        case State::front_material:
        case State::back_material: return 17;
        case State::light_source: return 29;
        default: return 4;
    }
}

}  // namespace rastrum::glsl
