#include "glsl/builtins/textures.h"

#include <algorithm>

namespace rastrum::glsl {
namespace {

bool consume(std::string_view& text, std::string_view prefix) {
    if (!text.starts_with(prefix)) return false;
    text.remove_prefix(prefix.size());
    return true;
}

std::optional<TextureShape> consume_shape(std::string_view& text) {
    if (consume(text, "1D")) return TextureShape::line;
    if (consume(text, "2DRect")) return TextureShape::rectangle;
    if (consume(text, "2D")) return TextureShape::plane;
    if (consume(text, "3D")) return TextureShape::volume;
    return consume(text, "Cube") ? std::optional(TextureShape::cube) : std::nullopt;
}

bool has_levels(const SamplerType& sampler) { return sampler.shape <= TextureShape::cube; }

bool has_older_function(const Language& language, const SamplerType& sampler, const TextureFunction& function) {
    const bool in_es = !sampler.shadow && (sampler.shape == TextureShape::plane || sampler.shape == TextureShape::cube);
    if (!language.has(in_es ? kUntilEs3 : kDesktop) || function.offset) return false;
    if (sampler.shadow && sampler.dimensions() == 3) return false;
    if (sampler.arrayed && !language.has(Extension::ext_texture_array)) return false;
    if (function.gradients) return language.has(Extension::arb_shader_texture_lod) && !sampler.arrayed;
    return !function.lod || language.stage == Stage::vertex ||
           language.has({130, kNever, Extension::arb_shader_texture_lod});
}

bool can_take(const TextureFunction& function, const SamplerType& sampler) {
    const bool is_cube = sampler.shape == TextureShape::cube;
    if (function.size) return true;
    if (sampler.shape >= TextureShape::buffer) return function.fetch && !function.offset;
    if (function.fetch) return !sampler.shadow && !is_cube;
    if (function.project && (sampler.arrayed || is_cube)) return false;
    if (function.offset && is_cube) return false;
    // Four coordinates of a shadow lookup leave no room for a level.
    return !function.lod || (has_levels(sampler) && !(sampler.shadow && sampler.dimensions() + sampler.arrayed == 3));
}

uint32_t reference_position(const SamplerType& sampler) { return std::max(sampler.dimensions() + sampler.arrayed, 2U); }

Type coordinate_type(const TextureFunction& function, const SamplerType& sampler, const Type& given) {
    const uint32_t size = sampler.shadow ? reference_position(sampler) + 1 : sampler.dimensions() + sampler.arrayed;
    if (function.project) return vector_of(Base::float32, given.rows == 4 ? 4 : size + 1);
    return vector_of(function.fetch ? Base::int32 : Base::float32, size);
}

bool takes_bias(const Language& language, const TextureFunction& function, const SamplerType& sampler) {
    if (function.lod || function.gradients || function.fetch || language.stage != Stage::fragment) return false;
    return has_levels(sampler) && !(sampler.shadow && sampler.arrayed && sampler.shape == TextureShape::plane);
}

ir::Vec3 padded(Scalars values) {
    ir::Vec3 result{0.0F, 0.0F, 0.0F};
    for (size_t i = 0; i < values.size(); ++i) result[i] = ir::F32(values[i]);
    return result;
}

void set_coordinates(TextureRequest& request, bool project, Scalars given) {
    const uint32_t dimensions = request.type.dimensions();
    request.coordinates = padded(given.first(dimensions));
    if (request.type.arrayed) request.layer = ir::F32(given[dimensions]);
    if (request.type.shadow) request.reference = ir::F32(given[reference_position(request.type)]);
    if (!project) return;
    const ir::F32 scale = 1.0F / ir::F32(given.back());
    for (uint32_t i = 0; i < dimensions; ++i) request.coordinates[i] = request.coordinates[i] * scale;
    if (request.type.shadow) request.reference = request.reference * scale;
}

TextureRequest::Kind request_kind(Stage stage, const TextureFunction& function) {
    if (function.size) return TextureRequest::Kind::size;
    if (function.fetch) return TextureRequest::Kind::fetch;
    if (function.gradients) return TextureRequest::Kind::gradients;
    return function.lod || stage != Stage::fragment ? TextureRequest::Kind::level : TextureRequest::Kind::implicit;
}

}  // namespace

std::optional<TextureName> parse_texture_name(const Language& language, std::string_view name) {
    TextureName result;
    TextureFunction& function = result.function;
    const bool shadow = consume(name, "shadow");
    function.fetch = !shadow && consume(name, "texelFetch");
    if (!shadow && !function.fetch && !consume(name, "texture")) return std::nullopt;
    if (!function.fetch) {
        if (const auto shape = consume_shape(name))
            result.sampler = {*shape, consume(name, "Array"), shadow, Base::float32};
        function.size = !result.sampler && name == "Size";
        function.project = consume(name, "Proj");
        function.lod = consume(name, "Lod");
        function.gradients = !function.lod && consume(name, result.sampler ? "GradARB" : "Grad");
    }
    function.offset = consume(name, "Offset");
    if (!name.empty() && !function.size) return std::nullopt;
    const bool exists =
        result.sampler ? has_older_function(language, *result.sampler, function) : !shadow && language.has(kSince130);
    return exists ? std::optional(result) : std::nullopt;
}

std::optional<Signature> texture_signature(const Language& language, const TextureName& name,
                                           std::span<const Type> arguments) {
    if (arguments.empty() || arguments[0].base != Base::sampler) return std::nullopt;
    const TextureFunction& function = name.function;
    const SamplerType& sampler = arguments[0].sampler;
    if (name.sampler.value_or(sampler) != sampler || !can_take(function, sampler)) return std::nullopt;
    const uint32_t dimensions = sampler.dimensions();
    Signature signature{.result = sampler.shadow && !name.sampler ? kFloat : vector_of(sampler.result, 4)};
    signature.add(arguments[0].without_array());
    if (function.size) {
        signature.result =
            vector_of(Base::int32, (sampler.shape == TextureShape::cube ? 2 : dimensions) + sampler.arrayed);
        if (has_levels(sampler)) signature.add(kInt);
        return signature;
    }
    signature.add(coordinate_type(function, sampler, arguments[std::min<size_t>(1, arguments.size() - 1)]));
    if (function.lod) signature.add(kFloat);
    if (function.fetch && (has_levels(sampler) || sampler.shape == TextureShape::multisample)) signature.add(kInt);
    for (int i = 0; function.gradients && i < 2; ++i) signature.add(vector_of(Base::float32, dimensions));
    if (function.offset) {
        signature.offset = static_cast<int>(signature.count);
        signature.add(vector_of(Base::int32, dimensions));
    }
    if (arguments.size() > signature.count && takes_bias(language, function, sampler)) signature.add(kFloat);
    return signature;
}

TextureRequest make_texture_request(Stage stage, const Expr& call, std::span<const Scalars> arguments) {
    const TextureFunction& function = call.texture;
    TextureRequest request{.kind = request_kind(stage, function), .type = call.operands[0]->type.sampler};
    size_t next = 1;
    if (!function.size) set_coordinates(request, function.project, arguments[next++]);
    if (function.lod || (function.fetch && has_levels(request.type))) request.lod = ir::F32(arguments[next++][0]);
    if (function.gradients) {
        request.ddx = padded(arguments[next++]);
        request.ddy = padded(arguments[next++]);
    }
    if (function.offset) std::copy_n(call.operands[next++]->words, request.type.dimensions(), request.offset.begin());
    if (next < arguments.size()) request.lod = ir::F32(arguments[next][0]);
    return request;
}

}  // namespace rastrum::glsl
