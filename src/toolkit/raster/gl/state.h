// The few states of OpenGL's tests and blending that the passes use. Clears act on the current target.
#pragma once

#include <glm/vec4.hpp>

#include "base/rect.h"
#include "toolkit/raster/gl/functions.h"

namespace rastrum::raster {

inline void scissor(const Rect& area) { gl->Scissor(area.x0, area.y0, area.width(), area.height()); }

inline void test_depth(GLenum function, bool writes) {
    gl->DepthFunc(function);
    gl->DepthMask(writes);
}

// The new colour is added to the old one times `kept`.
inline void blend(GLenum kept) {
    set_enabled(GL_BLEND, kept != GL_ZERO);
    gl->BlendFunc(GL_ONE, kept);
}

inline void set_alpha_as_coverage(bool on) {
    set_enabled(GL_SAMPLE_ALPHA_TO_COVERAGE, on);
    set_enabled(GL_SAMPLE_ALPHA_TO_ONE, on);
}

inline void clear_color(glm::vec4 color, int index = 0) { gl->ClearBufferfv(GL_COLOR, index, &color.x); }

inline void clear_depth(float depth) {
    gl->DepthMask(GL_TRUE);
    gl->ClearBufferfv(GL_DEPTH, 0, &depth);
}

// Enough that a surface loses to one that lies in it.
inline constexpr float kLeastSlack = 0.02f;

// By as much as their depth changes in `slack` pixels.
inline void push_surfaces_back(float slack) { gl->PolygonOffset(slack, slack > 0 ? 8 : 0); }

// Clears depth.
inline void start_opaque_pass(const Rect& area, float slack = 0) {
    scissor(area);
    clear_depth(1);
    test_depth(GL_LEQUAL, true);
    blend(GL_ZERO);
    push_surfaces_back(slack);
}

// These stay as they are for the context's life.
inline void set_lasting_state() {
    for (const GLenum capability :
         {GL_DEPTH_TEST, GL_SCISSOR_TEST, GL_POLYGON_OFFSET_FILL, GL_PROGRAM_POINT_SIZE, GL_TEXTURE_CUBE_MAP_SEAMLESS})
        gl->Enable(capability);
}

}  // namespace rastrum::raster
