#pragma once

#include "toolkit/raster/draw_list.h"
#include "toolkit/raster/lighting.h"
#include "toolkit/raster/materials.h"

namespace rastrum::raster {

// What an object reflects: a flat picture for a mirror, and otherwise a cube. Light in it is squeezed.
struct Captured {
    std::shared_ptr<const GlTexture> texture;
    Mat4 clip_from_frame{1};  // a mirror's
    Vec3 normal{0};
};
using Captures = std::map<const Item*, Captured>;

// A frame made ready to be drawn from any viewpoint. Each `draw` goes to the current target, with the current tests.
class Stage {
public:
    // Light above `white` is squeezed.
    Stage(const Frame& frame, const RenderSettings& settings, float white, Resources& resources,
          const WarningSink& warn);

    const Frame& frame() const { return frame_; }
    const RenderSettings& settings() const { return settings_; }
    float white() const { return white_; }
    Resources& resources() const { return resources_; }
    const std::vector<Item>& items() const { return items_; }
    // Pixels by which lines and points reach beyond their bounds.
    int margin() const { return margin_; }
    // Those that may be seen.
    Items cull(const Viewpoint& view) const;

    // A layer gives a second colour, for dual-source blending. With many samples, cut-outs have smooth edges.
    enum class Output { one_sample, many_samples, layer };
    void draw_shaded(const DrawList& list, const Viewpoint& view, const Captures& captures, Output output) const;
    // Only what is nearer than those depths.
    void draw_depth(const DrawList& list, const Viewpoint& view, const GlTexture& behind) const;
    // With `where_opaque`, only where alpha is 1.
    void draw_depth(const DrawList& list, const Viewpoint& view, bool where_opaque) const;
    void draw_data(const DrawList& list, const Viewpoint& view) const;
    void draw_edges(const DrawList& list, const Viewpoint& view) const;
    void draw_environment(const Viewpoint& view) const;

    // Puts a shader for `cover_target` in use, with all that shaders/view.glsl needs.
    Program& use_on_target(std::string_view fragment, const Viewpoint& view, Defines defines = {}) const;

private:
    Program& use(const ShaderNames& shaders, const Viewpoint& view, Defines defines) const;
    Program& use_for(const Item& item, Need need, std::string_view fragment, const Viewpoint& view,
                     Defines defines) const;
    void draw_shadow(const Items& casters, const Viewpoint& view) const;
    Vec4 depth_plane() const;

    const Frame& frame_;
    const RenderSettings& settings_;
    float white_;
    Vec3 backdrop_;
    Resources& resources_;
    std::vector<Item> items_;
    LightSet lights_;
    int margin_ = 1;
};

}  // namespace rastrum::raster
