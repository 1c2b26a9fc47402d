#include "gl/program/stage.h"

#include <bit>
#include <mutex>

#include "base/fork_safe_mutex.h"
#include "gl/fixed/programs.h"
#include "gl/program/host.h"

namespace rastrum::gl {
namespace {

VariantKey relevant_to_vertices(const StageSource& source) {
    VariantKey mask{.alpha_shadows = 0xffff};
    if (source.feeds_geometry) return mask;
    mask.clip_planes = 0xff;
    mask.sizes_points = has_port(source.outputs, glsl::Semantic::point_size);
    mask.edge_flags = source.stage == glsl::Stage::vertex;
    for (const glsl::Port& port : source.outputs)
        mask.clamps_colors |= is_fixed_varying(source, port, kColorSlot, kFogSlot);
    return mask;
}

VariantKey relevant_to_fragments(const StageSource& source) {
    VariantKey mask{.alpha_shadows = 0xffff, .clamps_colors = true, .broadcasts_color = true};
    mask.in_rectangle = mask.rectangle_color = mask.rectangle_depth = mask.rectangle_coverage = true;
    for (const glsl::Port& port : source.inputs) {
        mask.flat |= port.interpolation == glsl::Interpolation::shade_model;
        mask.two_sided |= is_fixed_varying(source, port, kColorSlot, kBackColorSlot);
        if (is_fixed_varying(source, port, kTexCoordSlot0, kMaxTextureUnits)) {
            mask.replaced_coordinates |= bit(port.index - kTexCoordSlot0);
        }
    }
    mask.sprites_from_top = mask.replaced_coordinates != 0 || has_port(source.inputs, glsl::Semantic::point_coord);
    return mask;
}

VariantKey masked(const VariantKey& key, const VariantKey& mask) {
    using Bytes = std::array<uint8_t, sizeof(VariantKey)>;
    auto bytes = std::bit_cast<Bytes>(key);
    const auto kept = std::bit_cast<Bytes>(mask);
    for (size_t i = 0; i < bytes.size(); ++i) bytes[i] &= kept[i];
    return std::bit_cast<VariantKey>(bytes);
}

}  // namespace

struct ShaderStage::Variants {
    ForkSafeMutex mutex;
    std::vector<std::pair<VariantKey, std::shared_ptr<const StageProgram>>> known;
};

ShaderStage::ShaderStage(StageSource description)
    : source_(std::make_shared<const StageSource>(std::move(description))),
      relevant_(source_->stage == glsl::Stage::fragment ? relevant_to_fragments(*source_)
                                                        : relevant_to_vertices(*source_)),
      variants_(std::make_shared<Variants>()) {}

std::shared_ptr<const StageProgram> ShaderStage::variant(const VariantKey& key) {
    const VariantKey wanted = masked(key, relevant_);
    const std::lock_guard lock(variants_->mutex);
    for (const auto& [known, program] : variants_->known) {
        if (same_key(known, wanted)) return program;
    }
    const auto make = source_->stage == glsl::Stage::fragment ? make_fragment_variant : make_vertex_variant;
    return variants_->known.emplace_back(wanted, std::make_shared<const StageProgram>(make(source_, wanted))).second;
}

}  // namespace rastrum::gl
