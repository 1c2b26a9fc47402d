#include "glsl/builtins/variables.h"

#include "glsl/text/table.h"

namespace rastrum::glsl {
namespace {

using Limit = int Limits::*;

constexpr StageMask kBeforeRaster = kVertexStage | kGeometryStage;
constexpr Since kSecondSource{
    .extension = Extension::ext_blend_func_extended, .stages = kFragmentStage, .gone_in_es3 = true};
constexpr Type kFloats = kFloat.with_length(Type::kUnsized);
constexpr Type kVec4s = kVec4.with_length(Type::kUnsized);

constexpr BuiltinVariable attribute(std::string_view name, Type type, int index) {
    return {name, type, Storage::input, kCompatibility.in(kVertexStage), Semantic::conventional_attribute, index};
}

constexpr BuiltinVariable input(std::string_view name, Type type, Since since, Semantic semantic,
                                Limit length = nullptr) {
    return {name, type, Storage::input, since, semantic, 0, length};
}

constexpr BuiltinVariable output(std::string_view name, Type type, Since since, Semantic semantic,
                                 Limit length = nullptr) {
    return {name, type, Storage::output, since, semantic, 0, length};
}

constexpr BuiltinVariable varying(std::string_view name, Type type, Storage storage, int slot, Limit length = nullptr) {
    const Since since = kCompatibility.in(storage == Storage::output ? kBeforeRaster : kFragmentStage);
    return {name, type, storage, since, Semantic::varying, slot, length};
}

constexpr BuiltinVariable state(std::string_view name, Type type, State which, Limit length = nullptr) {
    return {.name = name, .type = type, .since = kCompatibility, .length = length, .state = which};
}

constexpr BuiltinVariable matrix(std::string_view name, State which, MatrixForm form) {
    const Limit length = which == State::texture_matrix ? &Limits::texture_coordinates : nullptr;
    return {
        .name = name, .type = matrix_of(4, 4), .since = kCompatibility, .length = length, .state = which, .form = form};
}

constexpr BuiltinVariable record(std::string_view name, std::string_view type, State which, Limit length = nullptr,
                                 Since since = kCompatibility) {
    return {.name = name, .since = since, .length = length, .state = which, .structure = type};
}

constexpr auto kVariables = sorted_by_name(std::to_array<BuiltinVariable>({
    attribute("gl_Vertex", kVec4, kPositionAttribute),
    attribute("gl_Normal", kVec3, kNormalAttribute),
    attribute("gl_Color", kVec4, kColorAttribute),
    attribute("gl_SecondaryColor", kVec4, kSecondaryColorAttribute),
    attribute("gl_FogCoord", kFloat, kFogAttribute),
    attribute("gl_MultiTexCoord0", kVec4, kTexCoordAttribute),
    attribute("gl_MultiTexCoord1", kVec4, kTexCoordAttribute + 1),
    attribute("gl_MultiTexCoord2", kVec4, kTexCoordAttribute + 2),
    attribute("gl_MultiTexCoord3", kVec4, kTexCoordAttribute + 3),
    attribute("gl_MultiTexCoord4", kVec4, kTexCoordAttribute + 4),
    attribute("gl_MultiTexCoord5", kVec4, kTexCoordAttribute + 5),
    attribute("gl_MultiTexCoord6", kVec4, kTexCoordAttribute + 6),
    attribute("gl_MultiTexCoord7", kVec4, kTexCoordAttribute + 7),
    input("gl_VertexID", kInt, kSince130.in(kVertexStage), Semantic::vertex_id),
    input("gl_InstanceID", kInt, {140, 300, Extension::arb_draw_instanced, kVertexStage}, Semantic::instance_id),
    input("gl_InstanceIDARB", kInt, {kNever, kNever, Extension::arb_draw_instanced, kVertexStage},
          Semantic::instance_id),
    input("gl_InstanceIDEXT", kInt, {kNever, kNever, Extension::ext_draw_instanced, kVertexStage},
          Semantic::instance_id),
    output("gl_Position", kVec4, kAlways.in(kBeforeRaster), Semantic::position),
    output("gl_PointSize", kFloat, kAlways.in(kBeforeRaster), Semantic::point_size),
    output("gl_ClipDistance", kFloats, Since{130}.in(kBeforeRaster), Semantic::clip_distance, &Limits::clip_distances),
    output("gl_ClipVertex", kVec4, kCompatibility.in(kBeforeRaster), Semantic::clip_vertex),
    varying("gl_FrontColor", kVec4, Storage::output, kFrontColorSlot),
    varying("gl_FrontSecondaryColor", kVec4, Storage::output, kFrontColorSlot + 1),
    varying("gl_BackColor", kVec4, Storage::output, kBackColorSlot),
    varying("gl_BackSecondaryColor", kVec4, Storage::output, kBackColorSlot + 1),
    varying("gl_FogFragCoord", kFloat, Storage::output, kFogSlot),
    varying("gl_TexCoord", kVec4s, Storage::output, kTexCoordSlot, &Limits::texture_coordinates),
    input("gl_PrimitiveIDIn", kInt, Since{150}.in(kGeometryStage), Semantic::primitive_id),
    output("gl_PrimitiveID", kInt, Since{150}.in(kGeometryStage), Semantic::primitive_id),
    output("gl_Layer", kInt, Since{150}.in(kGeometryStage), Semantic::layer),
    input("gl_FragCoord", kVec4, kAlways.in(kFragmentStage), Semantic::frag_coord),
    input("gl_FrontFacing", kBool, kAlways.in(kFragmentStage), Semantic::front_facing),
    input("gl_PointCoord", kVec2, kAlways.in(kFragmentStage), Semantic::point_coord),
    input("gl_PrimitiveID", kInt, Since{150}.in(kFragmentStage), Semantic::primitive_id),
    input("gl_ClipDistance", kFloats, Since{130}.in(kFragmentStage), Semantic::clip_distance, &Limits::clip_distances),
    varying("gl_Color", kVec4, Storage::input, kFrontColorSlot),
    varying("gl_SecondaryColor", kVec4, Storage::input, kFrontColorSlot + 1),
    varying("gl_FogFragCoord", kFloat, Storage::input, kFogSlot),
    varying("gl_TexCoord", kVec4s, Storage::input, kTexCoordSlot, &Limits::texture_coordinates),
    output("gl_FragColor", kVec4, kUntilEs3.in(kFragmentStage), Semantic::broadcast_color),
    output("gl_FragData", kVec4, kUntilEs3.in(kFragmentStage), Semantic::color, &Limits::draw_buffers),
    output("gl_SecondaryFragColorEXT", kVec4, kSecondSource, Semantic::second_color),
    output("gl_SecondaryFragDataEXT", kVec4, kSecondSource, Semantic::second_color, &Limits::dual_source_draw_buffers),
    output("gl_FragDepth", kFloat, Since{110, 300}.in(kFragmentStage), Semantic::depth),
    output("gl_FragDepthEXT", kFloat, {kNever, kNever, Extension::ext_frag_depth, kFragmentStage}, Semantic::depth),
    record("gl_DepthRange", "gl_DepthRangeParameters", State::depth_range, nullptr, kAlways),
    matrix("gl_ModelViewMatrix", State::modelview_matrix, MatrixForm::plain),
    matrix("gl_ModelViewMatrixInverse", State::modelview_matrix, MatrixForm::inverse),
    matrix("gl_ModelViewMatrixTranspose", State::modelview_matrix, MatrixForm::transpose),
    matrix("gl_ModelViewMatrixInverseTranspose", State::modelview_matrix, MatrixForm::inverse_transpose),
    matrix("gl_ProjectionMatrix", State::projection_matrix, MatrixForm::plain),
    matrix("gl_ProjectionMatrixInverse", State::projection_matrix, MatrixForm::inverse),
    matrix("gl_ProjectionMatrixTranspose", State::projection_matrix, MatrixForm::transpose),
    matrix("gl_ProjectionMatrixInverseTranspose", State::projection_matrix, MatrixForm::inverse_transpose),
    matrix("gl_ModelViewProjectionMatrix", State::modelview_projection_matrix, MatrixForm::plain),
    matrix("gl_ModelViewProjectionMatrixInverse", State::modelview_projection_matrix, MatrixForm::inverse),
    matrix("gl_ModelViewProjectionMatrixTranspose", State::modelview_projection_matrix, MatrixForm::transpose),
    matrix("gl_ModelViewProjectionMatrixInverseTranspose", State::modelview_projection_matrix,
           MatrixForm::inverse_transpose),
    matrix("gl_TextureMatrix", State::texture_matrix, MatrixForm::plain),
    matrix("gl_TextureMatrixInverse", State::texture_matrix, MatrixForm::inverse),
    matrix("gl_TextureMatrixTranspose", State::texture_matrix, MatrixForm::transpose),
    matrix("gl_TextureMatrixInverseTranspose", State::texture_matrix, MatrixForm::inverse_transpose),
    state("gl_NormalMatrix", matrix_of(3, 3), State::normal_matrix),
    state("gl_NormalScale", kFloat, State::normal_scale),
    state("gl_ClipPlane", kVec4, State::clip_plane, &Limits::clip_distances),
    state("gl_TextureEnvColor", kVec4, State::texture_env_color, &Limits::fixed_texture_units),
    state("gl_EyePlaneS", kVec4, State::eye_plane_s, &Limits::texture_coordinates),
    state("gl_EyePlaneT", kVec4, State::eye_plane_t, &Limits::texture_coordinates),
    state("gl_EyePlaneR", kVec4, State::eye_plane_r, &Limits::texture_coordinates),
    state("gl_EyePlaneQ", kVec4, State::eye_plane_q, &Limits::texture_coordinates),
    state("gl_ObjectPlaneS", kVec4, State::object_plane_s, &Limits::texture_coordinates),
    state("gl_ObjectPlaneT", kVec4, State::object_plane_t, &Limits::texture_coordinates),
    state("gl_ObjectPlaneR", kVec4, State::object_plane_r, &Limits::texture_coordinates),
    state("gl_ObjectPlaneQ", kVec4, State::object_plane_q, &Limits::texture_coordinates),
    record("gl_Point", "gl_PointParameters", State::point),
    record("gl_LightSource", "gl_LightSourceParameters", State::light_source, &Limits::lights),
    record("gl_LightModel", "gl_LightModelParameters", State::light_model),
    record("gl_Fog", "gl_FogParameters", State::fog),
    record("gl_FrontMaterial", "gl_MaterialParameters", State::front_material),
    record("gl_FrontLightModelProduct", "gl_LightModelProducts", State::front_light_model_product),
    record("gl_FrontLightProduct", "gl_LightProducts", State::front_light_product, &Limits::lights),
    record("gl_BackMaterial", "gl_MaterialParameters", State::back_material),
    record("gl_BackLightModelProduct", "gl_LightModelProducts", State::back_light_model_product),
    record("gl_BackLightProduct", "gl_LightProducts", State::back_light_product, &Limits::lights),
}));

constexpr auto kConstants = sorted_by_name(std::to_array<BuiltinConstant>({
    {"gl_MaxVertexAttribs", kAlways, &Limits::attributes},
    {"gl_MaxVertexTextureImageUnits", kAlways, &Limits::samplers},
    {"gl_MaxCombinedTextureImageUnits", kAlways, &Limits::combined_samplers},
    {"gl_MaxTextureImageUnits", kAlways, &Limits::samplers},
    {"gl_MaxDualSourceDrawBuffersEXT",
     {.extension = Extension::ext_blend_func_extended},
     &Limits::dual_source_draw_buffers},
    {"gl_MaxDrawBuffers", kAlways, &Limits::draw_buffers},
    {"gl_MaxVertexUniformComponents", kDesktop, &Limits::uniform_components},
    {"gl_MaxFragmentUniformComponents", kDesktop, &Limits::uniform_components},
    {"gl_MaxVaryingFloats", kDesktop, &Limits::varying_components},
    {"gl_MaxVertexUniformVectors", {kNever, 100}, &Limits::uniform_components, 4},
    {"gl_MaxFragmentUniformVectors", {kNever, 100}, &Limits::uniform_components, 4},
    {"gl_MaxVaryingVectors", {.es = 100, .gone_in_es3 = true}, &Limits::varying_components, 4},
    {"gl_MaxVertexOutputVectors", {kNever, 300}, &Limits::varying_components, 4},
    {"gl_MaxFragmentInputVectors", {kNever, 300}, &Limits::varying_components, 4},
    {"gl_MaxClipDistances", {130}, &Limits::clip_distances},
    {"gl_MaxVaryingComponents", {130}, &Limits::varying_components},
    {"gl_MaxProgramTexelOffset", kSince130, &Limits::max_texel_offset},
    {"gl_MaxVertexOutputComponents", {150}, &Limits::varying_components},
    {"gl_MaxGeometryInputComponents", {150}, &Limits::varying_components},
    {"gl_MaxGeometryOutputComponents", {150}, &Limits::varying_components},
    {"gl_MaxFragmentInputComponents", {150}, &Limits::varying_components},
    {"gl_MaxGeometryVaryingComponents", {150}, &Limits::varying_components},
    {"gl_MaxGeometryTextureImageUnits", {150}, &Limits::samplers},
    {"gl_MaxGeometryOutputVertices", {150}, &Limits::geometry_output_vertices},
    {"gl_MaxGeometryTotalOutputComponents", {150}, &Limits::geometry_total_output_components},
    {"gl_MaxGeometryUniformComponents", {150}, &Limits::uniform_components},
    {"gl_MaxLights", kCompatibility, &Limits::lights},
    {"gl_MaxClipPlanes", kCompatibility, &Limits::clip_distances},
    {"gl_MaxTextureUnits", kCompatibility, &Limits::fixed_texture_units},
    {"gl_MaxTextureCoords", kCompatibility, &Limits::texture_coordinates},
    {"gl_MinProgramTexelOffset", kSince130, &Limits::min_texel_offset},
}));

constexpr Field kDepthRangeParameters[] = {{"near", kFloat}, {"far", kFloat}, {"diff", kFloat}};
constexpr Field kPointParameters[] = {{"size", kFloat},
                                      {"sizeMin", kFloat},
                                      {"sizeMax", kFloat},
                                      {"fadeThresholdSize", kFloat},
                                      {"distanceConstantAttenuation", kFloat},
                                      {"distanceLinearAttenuation", kFloat},
                                      {"distanceQuadraticAttenuation", kFloat}};
constexpr Field kMaterialParameters[] = {
    {"emission", kVec4}, {"ambient", kVec4}, {"diffuse", kVec4}, {"specular", kVec4}, {"shininess", kFloat}};
constexpr Field kLightSourceParameters[] = {{"ambient", kVec4},
                                            {"diffuse", kVec4},
                                            {"specular", kVec4},
                                            {"position", kVec4},
                                            {"halfVector", kVec4},
                                            {"spotDirection", kVec3},
                                            {"spotExponent", kFloat},
                                            {"spotCutoff", kFloat},
                                            {"spotCosCutoff", kFloat},
                                            {"constantAttenuation", kFloat},
                                            {"linearAttenuation", kFloat},
                                            {"quadraticAttenuation", kFloat}};
constexpr Field kLightModelParameters[] = {{"ambient", kVec4}};
constexpr Field kLightModelProducts[] = {{"sceneColor", kVec4}};
constexpr Field kLightProducts[] = {{"ambient", kVec4}, {"diffuse", kVec4}, {"specular", kVec4}};
constexpr Field kFogParameters[] = {
    {"color", kVec4}, {"density", kFloat}, {"start", kFloat}, {"end", kFloat}, {"scale", kFloat}};

constexpr auto kStructs = sorted_by_name(std::to_array<BuiltinStruct>({
    {"gl_DepthRangeParameters", kAlways, kDepthRangeParameters},
    {"gl_PointParameters", kCompatibility, kPointParameters},
    {"gl_MaterialParameters", kCompatibility, kMaterialParameters},
    {"gl_LightSourceParameters", kCompatibility, kLightSourceParameters},
    {"gl_LightModelParameters", kCompatibility, kLightModelParameters},
    {"gl_LightModelProducts", kCompatibility, kLightModelProducts},
    {"gl_LightProducts", kCompatibility, kLightProducts},
    {"gl_FogParameters", kCompatibility, kFogParameters},
}));

template <class Row, size_t N>
const Row* find_available(const std::array<Row, N>& table, const Language& language, std::string_view name) {
    for (const Row& row : rows_named(table, name)) {
        if (language.has(row.since)) return &row;
    }
    return nullptr;
}

}  // namespace

std::span<const BuiltinVariable> builtin_variables() { return kVariables; }

const BuiltinVariable* find_builtin_variable(const Language& language, std::string_view name) {
    return find_available(kVariables, language, name);
}

const BuiltinConstant* find_builtin_constant(const Language& language, std::string_view name) {
    return find_available(kConstants, language, name);
}

const BuiltinStruct* find_builtin_struct(const Language& language, std::string_view name) {
    return find_available(kStructs, language, name);
}

}  // namespace rastrum::glsl
