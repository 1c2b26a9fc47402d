#include "toolkit/raster/layers.h"

#include <algorithm>
#include <glm/ext/matrix_transform.hpp>

#include "toolkit/raster/gl/state.h"

namespace rastrum::raster {
namespace {

constexpr int kMostLayers = 64;

Vec2 sample_position(const Target& target, int sample) {
    Float2 position(0.5f);
    target.opaque.bind();
    if (target.samples > 1) gl->GetMultisamplefv(GL_SAMPLE_POSITION, sample, &position.x);
    return position;
}

Items farthest_first(const Items& items, const Viewpoint& view, bool volumes) {
    Items chosen = those(items, [&](const Item& item) { return item.is_volume() == volumes; });
    std::ranges::stable_sort(chosen, {}, [&](const Item* item) {
        return -(view.clip_from_frame * Vec4(item->instance->bounds.center(), 1)).z;
    });
    return chosen;
}

bool may_be_opaque_in_places(const Item& item) {
    return item.has_triangles() && !item.transmits() && item.material->color.a >= 1;
}

class LayerStack {
public:
    LayerStack(const Stage& stage, const Items& items, const Viewpoint& view, const Captures& captures, Target& target)
        : stage_(stage),
          captures_(captures),
          target_(target),
          buffers_(*target.layers),
          surfaces_(farthest_first(items, view, false)),
          hiders_(those(items, may_be_opaque_in_places)),
          volumes_(farthest_first(items, view, true)),
          area_(view.area_of(bounds_of(items), stage.margin())) {}

    void draw(const Viewpoint& view) {
        if (area_.empty()) return;
        scissor(area_);

        target_.finished.bind();
        clear_color(Float4(0));
        for (sample_ = 0; sample_ < target_.samples; ++sample_) {
            view_ = view.shifted(0.5 - sample_position(target_, sample_));
            take_sample();
            skip_hidden_layers();
            stack_layers();
            add_sample();
        }
    }

private:
    void take_sample() {
        buffers_.with_depth[behind_].bind();
        test_depth(GL_ALWAYS, true);
        blend(GL_ZERO);
        Program& program =
            stage_.use_on_target("take_sample.frag", view_, Defines().flag("MULTISAMPLED", target_.samples > 1));
        program.set("u_light", target_.light);
        program.set("u_depth", target_.depth);
        program.set("u_sample", sample_);
        stage_.resources().programs.cover_target();
    }

    // Peeling starts just behind the nearest opaque texel, which spares most of the layers of leaves and hair.
    void skip_hidden_layers() {
        buffers_.depth_only[behind_].bind();
        test_depth(GL_LESS, true);
        push_surfaces_back(kLeastSlack);
        stage_.draw_depth(hiders_, view_, true);
        push_surfaces_back(0);
    }

    void stack_layers() {
        blend(GL_SRC1_COLOR);
        for (int layer = 0; layer < kMostLayers; ++layer, behind_ = 1 - behind_) {
            const bool found = find_layer();
            for (const Item* volume : volumes_) draw_volume(*volume);
            if (!found) return;
            shade_surfaces(1 - behind_, GL_EQUAL);
        }
        shade_surfaces(behind_, GL_LESS);  // What is left keeps the order of its objects.
    }

    // Where there is no surface left, the layer is the near plane.
    bool find_layer() {
        buffers_.depth_only[1 - behind_].bind();
        clear_depth(0);
        test_depth(GL_GREATER, true);
        gl->BeginQuery(GL_ANY_SAMPLES_PASSED, query_.name());
        stage_.draw_depth(surfaces_, view_, buffers_.depths[behind_]);
        gl->EndQuery(GL_ANY_SAMPLES_PASSED);
        GLuint found = 0;
        gl->GetQueryObjectuiv(query_.name(), GL_QUERY_RESULT, &found);
        return found;
    }

    void shade_surfaces(int depths, GLenum test) {
        buffers_.with_depth[depths].bind();
        test_depth(test, false);
        stage_.draw_shaded(surfaces_, view_, captures_, Stage::Output::layer);
    }

    // The samples of a pixel march out of step, so each can take longer steps than one alone could.
    void draw_volume(const Item& item) {
        const auto& volume = std::get<Volume>(*item.instance->geometry);
        const VolumeTextures& textures = stage_.resources().volume(item.instance->geometry);
        const Mat4 frame_from_box = glm::translate(glm::scale(item.instance->transform, volume.size), Vec3(-0.5));
        buffers_.light_only.bind();
        Program& program = stage_.use_on_target("volume.frag", view_);
        program.set("u_front", buffers_.depths[1 - behind_]);
        program.set("u_behind", buffers_.depths[behind_]);
        program.set("u_values", textures.values);
        program.set("u_transfer", textures.transfer);
        program.set("u_box_from_clip", glm::inverse(view_.clip_from_frame * frame_from_box));
        program.set("u_frame_from_box", frame_from_box);
        program.set("u_size", volume.size);
        program.set("u_steps", glm::max(Vec3(volume.cells), 64.0) * (target_.samples < 4 ? 2.0 : 1.0));
        program.set("u_phase", (sample_ + 0.5) / target_.samples);
        scissor(view_.area_of(item.instance->bounds));
        stage_.resources().programs.cover_target();
        scissor(area_);
    }

    void add_sample() {
        target_.finished.bind();
        blend(GL_ONE);
        Program& program = stage_.use_on_target("add_sample.frag", view_);
        program.set("u_light", buffers_.light);
        program.set("u_weight", 1.0 / target_.samples);
        stage_.resources().programs.cover_target();
    }

    const Stage& stage_;
    const Captures& captures_;
    const Target& target_;
    const LayerBuffers& buffers_;
    DrawList surfaces_, hiders_;
    Items volumes_;
    Rect area_;
    Query query_;
    Viewpoint view_;
    int sample_ = 0, behind_ = 0;
};

}  // namespace

void draw_layers(const Stage& stage, const Items& items, const Viewpoint& view, const Captures& captures,
                 Target& target) {
    if (!target.layers) target.layers = std::make_unique<LayerBuffers>(target.size);
    LayerStack(stage, items, view, captures, target).draw(view);
}

}  // namespace rastrum::raster
