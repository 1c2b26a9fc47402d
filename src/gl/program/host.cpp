#include "gl/program/host.h"

#include <algorithm>

namespace rastrum::gl {
namespace {

stages::SampleRequest::Lod lod_source(glsl::TextureRequest::Kind kind) {
    using Lod = stages::SampleRequest::Lod;
    switch (kind) {
        case glsl::TextureRequest::Kind::implicit: return Lod::implicit;
        case glsl::TextureRequest::Kind::level: return Lod::given;
        case glsl::TextureRequest::Kind::gradients: return Lod::gradients;
        case glsl::TextureRequest::Kind::fetch: return Lod::fetch;
        default: return Lod::size;
    }
}

}  // namespace

static_assert(glsl::kFrontColorSlot == kColorSlot && glsl::kBackColorSlot == kBackColorSlot &&
              glsl::kFogSlot == kFogSlot && glsl::kTexCoordSlot == kTexCoordSlot0);

// A shader cannot write both gl_ClipVertex and gl_ClipDistance, so on the way to a geometry shader they share slots.
engine::CapturedWord output_place(const glsl::Port& port) {
    switch (port.semantic) {
        case glsl::Semantic::position: return {stages::kPositionSlot, port.component};
        case glsl::Semantic::point_size: return {stages::kPrimitiveSlot, stages::kPointSizeComponent};
        case glsl::Semantic::layer: return {stages::kPrimitiveSlot, stages::kLayerComponent};
        case glsl::Semantic::primitive_id: return {stages::kPrimitiveSlot, stages::kPrimitiveIdComponent};
        case glsl::Semantic::clip_vertex: return {stages::kClipDistanceSlot, port.component};
        case glsl::Semantic::clip_distance:
            return {uint8_t(stages::kClipDistanceSlot + port.index / 4), uint8_t(port.index % 4)};
        default: return {port.index, port.component};
    }
}

bool has_port(std::span<const glsl::Port> ports, glsl::Semantic semantic) {
    return std::any_of(ports.begin(), ports.end(), [&](const glsl::Port& port) { return port.semantic == semantic; });
}

bool is_fixed_varying(const StageSource& source, const glsl::Port& port, int first, int count) {
    return port.semantic == glsl::Semantic::varying && port.index >= first && port.index < first + count &&
           !has_bit(source.generic_slots, port.index);
}

ir::Ptr StageHost::uniform_block(int index) {
    const auto slot = std::find(source_.blocks.begin(), source_.blocks.end(), index) - source_.blocks.begin();
    return invocation_.uniform_block(first_slot(source_.stage) + int(slot));
}

ir::Vec4 StageHost::texture(const glsl::TextureRequest& request) {
    const stages::SampleRequest lookup{.coordinates = request.coordinates,
                                       // The texture decides whether to compare, whatever the sampler's type.
                                       .reference = request.type.shadow ? request.reference : ir::F32(0.0F),
                                       .lod_source = lod_source(request.kind),
                                       .lod = request.lod,
                                       .layer = request.layer,
                                       .ddx = request.ddx,
                                       .ddy = request.ddy,
                                       .offset = request.offset};
    ir::Vec4 texel = invocation_.sample(first_slot(source_.stage) + request.sampler, lookup);
    if (has_bit(key_.alpha_shadows, request.sampler) && request.kind != glsl::TextureRequest::Kind::size)
        texel[0] = texel[3];
    return texel;
}

}  // namespace rastrum::gl
