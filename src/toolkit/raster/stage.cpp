#include "toolkit/raster/stage.h"

#include <cmath>

#include "toolkit/raster/gl/state.h"
#include "toolkit/support/portable_math.h"

namespace rastrum::raster {
namespace {

// In terms of `depth`, which is the distance past the fog's start times its density.
const char* fog_formula(FogKind kind) {
    if (kind == FogKind::linear) return "max(1.0 - depth, 0.0)";
    return kind == FogKind::exponential ? "exp(-depth)" : "exp(-depth * depth)";
}

Vec3 backdrop_light(const Frame& frame) {
    if (frame.transparent) return Vec3(1);
    return Vec3(linear_color(frame.backdrop.top) + linear_color(frame.backdrop.bottom)) / 2.0;
}

bool may_be_seen(const Item& item, const Frustum& frustum, const Viewpoint& view) {
    const Box3& box = item.instance->bounds;
    if (view.clip_plane) {
        const Vec3 normal(*view.clip_plane);
        const Vec3 foremost = glm::mix(box.min, box.max, glm::greaterThan(normal, Vec3(0)));
        if (glm::dot(*view.clip_plane, Vec4(foremost, 1)) <= 0) return false;
    }
    return frustum.classify(box) != Containment::outside;
}

void set_capture(const Item& item, const Captured& captured, Program& program) {
    const Box3& box = item.instance->bounds;
    program.set(item.capture == Capture::mirror ? "u_mirror" : "u_scene_cube", *captured.texture);
    program.set("u_mirror_from_frame", captured.clip_from_frame);
    program.set("u_mirror_normal", captured.normal);
    program.set("u_cube_ball", Vec4(box.center(), (box.size().x + box.size().y + box.size().z) / 6));
}

}  // namespace

Stage::Stage(const Frame& frame, const RenderSettings& settings, float white, Resources& resources,
             const WarningSink& warn)
    : frame_(frame),
      settings_(settings),
      white_(white),
      backdrop_(backdrop_light(frame)),
      resources_(resources),
      items_(choose_items(frame, settings, resources)),
      lights_(frame, settings, items_, warn) {
    double widest = settings.style == DrawStyle::shaded ? 0 : settings.line_width;
    for (const Item& item : items_)
        if (!item.is_volume() && !item.has_triangles())
            widest = std::max<double>({widest, item.material->line_width, item.instance->point_size});
    margin_ += int(std::min(std::ceil(widest / 2), 256.0));
    lights_.render_shadows(resources,
                           [this](const Items& casters, const Viewpoint& view) { draw_shadow(casters, view); });
}

Items Stage::cull(const Viewpoint& view) const {
    const Frustum frustum(
        view.cropped({-margin_, -margin_, view.size.x + margin_, view.size.y + margin_}).clip_from_frame);
    Items seen;
    for (const Item& item : items_)
        if (may_be_seen(item, frustum, view)) seen.push_back(&item);
    return seen;
}

Vec4 Stage::depth_plane() const {
    return {frame_.camera.forward(), -glm::dot(frame_.camera.forward(), frame_.camera.position())};
}

Program& Stage::use(const ShaderNames& shaders, const Viewpoint& view, Defines defines) const {
    const std::optional<Fog>& fog = frame_.fog;
    if (fog) defines.value("FOG", fog_formula(fog->kind));
    Program& program = resources_.programs.use(shaders, defines.flag("CLIPPED", view.clip_plane.has_value()));
    const Vec4 eye = view.eye();
    set_enabled(GL_CLIP_DISTANCE0, view.clip_plane && shaders.vertex != "cover.vert");
    program.set("u_clip_from_frame", view.clip_from_frame);
    program.set("u_clip_plane", view.clip_plane.value_or(Vec4(0)));
    program.set("u_pixel_size", frame_.camera.pixel_size(1));
    program.set("u_eye", eye);
    program.set("u_white", white_);
    program.set("u_backdrop", backdrop_);
    if (!fog) return program;
    if (view.is_parallel()) program.set("u_eye_plane", depth_plane() / -glm::dot(frame_.camera.forward(), Vec3(eye)));
    const double density = fog->kind == FogKind::linear ? 1 / std::max(fog->end - fog->start, 1e-12) : fog->density;
    program.set("u_fog_color", Vec3(fog->color));
    program.set("u_fog", Vec2(fog->start, density));
    return program;
}

Program& Stage::use_on_target(std::string_view fragment, const Viewpoint& view, Defines defines) const {
    return use({"cover.vert", fragment}, view, std::move(defines));
}

Program& Stage::use_for(const Item& item, Need need, std::string_view fragment, const Viewpoint& view,
                        Defines defines) const {
    define_material(item, need, defines);
    Program& program = use({"surface.vert", fragment}, view, std::move(defines));
    set_material(item, need, program, resources_);
    set_enabled(GL_CULL_FACE, !item.material->double_sided);
    if (item.mesh().topology == Topology::lines) gl->LineWidth(std::max(item.material->line_width, 0.1f));
    return program;
}

void Stage::draw_shaded(const DrawList& list, const Viewpoint& view, const Captures& captures, Output output) const {
    list.draw(view.reverses_winding(), [&](const Item& item, Defines defines) -> Program& {
        const auto captured = captures.find(&item);
        const Capture capture = captured == captures.end() ? Capture::none : item.capture;
        const bool sharp = reflects_sharply(*item.material), refracts = capture == Capture::cube && item.is_solid_glass;
        const bool cuts_softly = output == Output::many_samples && !refracts && has_cuts(item);
        set_alpha_as_coverage(cuts_softly);
        defines.flag("LAYER", output == Output::layer)
            .flag("SOFT_CUT", cuts_softly)
            .flag("MIRROR", capture == Capture::mirror)
            .flag("SCENE_CUBE", capture == Capture::cube)
            .flag("REFRACTING", refracts)
            .flag("ENVIRONMENT_BEHIND", refracts && frame_.backdrop.environment && !frame_.transparent)
            .flag("TWO_SKINS", item.transmits() && !item.material->thin && (refracts || item.material->double_sided));
        define_environment(item.material->surroundings, sharp, defines);
        lights_.define(item, defines);
        Program& program = use_for(item, Need::everything, "shaded.frag", view, std::move(defines));
        set_environment(item.material->surroundings, sharp, program, resources_);
        lights_.set(program, resources_);
        if (capture != Capture::none) set_capture(item, captured->second, program);
        return program;
    });
    set_alpha_as_coverage(false);
}

void Stage::draw_depth(const DrawList& list, const Viewpoint& view, const GlTexture& behind) const {
    list.draw(view.reverses_winding(), [&](const Item& item, Defines defines) -> Program& {
        Program& program = use_for(item, Need::outline, "depth.frag", view, defines.flag("PEELING"));
        program.set("u_behind", behind);
        return program;
    });
}

void Stage::draw_depth(const DrawList& list, const Viewpoint& view, bool where_opaque) const {
    list.draw(view.reverses_winding(), [&](const Item& item, Defines defines) -> Program& {
        return use_for(item, Need::outline, "depth.frag", view, defines.flag("HIDING", where_opaque));
    });
}

void Stage::draw_shadow(const Items& casters, const Viewpoint& view) const {
    const Frustum frustum(view.clip_from_frame);
    Items seen;
    for (const Item* item : casters)
        if (may_be_seen(*item, frustum, view)) seen.push_back(item);
    start_opaque_pass(view.whole(), 1);
    DrawList(seen).draw(false, [&](const Item& item, Defines defines) -> Program& {
        Program& program = use_for(item, Need::outline, "depth.frag", view, defines.flag("CASTING"));
        gl->Disable(GL_CULL_FACE);
        return program;
    });
}

void Stage::draw_data(const DrawList& list, const Viewpoint& view) const {
    list.draw(view.reverses_winding(), [&](const Item& item, Defines defines) -> Program& {
        Program& program = use_for(item, Need::normal, "data.frag", view, std::move(defines));
        program.set("u_depth_plane", depth_plane() / frame_.scale);
        return program;
    });
}

void Stage::draw_edges(const DrawList& list, const Viewpoint& view) const {
    const double angle = settings_.edge_angle.value_or(settings_.style == DrawStyle::wireframe ? 0 : radians(30));
    gl->LineWidth(float(std::max(settings_.line_width, 0.1)));
    const auto prepare = [&](const Item&, Defines defines) -> Program& {
        Program& program = use({"edges.vert", "edges.frag", "edges.geom"}, view, std::move(defines));
        program.set("u_color", Vec4(linear_color(settings_.line_color)));
        program.set("u_line_width", settings_.line_width);
        program.set("u_crease_cosine", angle > 0 ? portable::direction(angle).x + 1e-6 : 2.0);
        return program;
    };
    list.draw(false, prepare, DrawList::Parts::edges);
}

void Stage::draw_environment(const Viewpoint& view) const {
    const float blur = frame_.backdrop.blur;
    const bool sharp = blur * (FilteredEnvironment::kLevels - 1) < 1;
    Defines defines;
    define_environment(frame_.environment, sharp, defines);
    Program& program = use_on_target("background.frag", view, defines);
    set_environment(frame_.environment, sharp, program, resources_);
    program.set("u_direction_from_device", view.direction_from_device());
    program.set("u_blur", blur);
    resources_.programs.cover_target();
}

}  // namespace rastrum::raster
