#pragma once

#include "base/function_ref.h"
#include "rastrum/diagnostics.h"
#include "toolkit/raster/shadow_views.h"

namespace rastrum::raster {

// A frame's lights and their shadow maps, as shaders take them.
class LightSet {
public:
    LightSet(const Frame& frame, const RenderSettings& settings, const std::vector<Item>& items,
             const WarningSink& warn);

    // `draw_depth` is called with each map as the target.
    void render_shadows(Resources& resources, FunctionRef<void(const Items& casters, const Viewpoint&)> draw_depth);

    void define(const Item& item, Defines& defines) const;
    void set(Program& program, Resources& resources) const;

private:
    struct Shadow {
        Items casters;
        std::vector<ShadowView> views;
    };
    void add_light(const FrameLight& light, Shadow shadow);

    std::string each_light_;
    std::vector<Float4> colors_, positions_, directions_, attenuations_;
    std::vector<Shadow> shadows_;
    int map_count_ = 0, map_side_ = 0;
    const GlTexture* maps_ = nullptr;
};

}  // namespace rastrum::raster
