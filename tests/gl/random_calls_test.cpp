// Commands in any order, with arguments at and beyond their limits, must leave a context that still draws.
#include <limits>
#include <random>

#include "gl/classic.h"

namespace rastrum::test {
namespace {

using RandomCalls = GlTest;

class Chance {
public:
    explicit Chance(unsigned seed) : random_(seed) {}

    template <class T>
    T one_of(std::initializer_list<T> choices) {
        return choices.begin()[random_() % choices.size()];
    }
    GLenum from(GLenum first, unsigned count) { return first + random_() % count; }
    GLint small() { return GLint(random_() % 12) - 1; }
    GLenum face() { return one_of<GLenum>({GL_FRONT, GL_BACK, GL_FRONT_AND_BACK}); }

    float real() {
        using Limits = std::numeric_limits<float>;
        if (random_() % 8 != 0) return float(random_() % 25) / 10 - 1.2F;
        return one_of({0.0F, 1.0F, 200.0F, -1e30F, Limits::infinity(), Limits::quiet_NaN(), Limits::denorm_min()});
    }

    const float* reals() {
        for (float& value : reals_) value = real();
        return reals_.data();
    }

    GLenum capability() {
        return one_of<GLenum>({GL_LIGHTING, from(GL_LIGHT0, 3), GL_COLOR_MATERIAL, GL_FOG, GL_TEXTURE_2D,
                               from(GL_TEXTURE_GEN_S, 4), GL_CLIP_PLANE0, GL_LINE_STIPPLE, GL_LINE_SMOOTH,
                               GL_POINT_SMOOTH, GL_POLYGON_SMOOTH, GL_CULL_FACE, GL_AUTO_NORMAL, GL_VERTEX_ARRAY,
                               GL_COLOR_ARRAY, from(GL_MAP2_COLOR_4, 9), GL_MAP2_VERTEX_4});
    }

private:
    std::mt19937 random_;
    std::array<float, 64> reals_{};
};

void draw_some_vertices(Chance& c) {
    glBegin(c.from(0, 11));
    for (int i = c.small(); i > 0; --i) {
        if (c.small() == 0) glMaterialfv(c.face(), c.from(GL_AMBIENT, 3), c.reals());
        if (c.small() == 0) glTexCoord4fv(c.reals());
        if (c.small() == 0) glArrayElement(c.small());
        if (c.small() == 0) glCallList(2);
        glVertex4f(c.real(), c.real(), c.real(), c.small() == 0 ? c.real() : 1);
    }
    if (c.small() != 0) glEnd();
}

constexpr void (*kRandomCalls[])(Chance&) = {
    draw_some_vertices,
    draw_some_vertices,
    [](Chance&) { glEnd(); },
    [](Chance& c) { glEnable(c.capability()); },
    [](Chance& c) { glDisable(c.capability()); },
    [](Chance& c) { glNewList(3, c.from(GL_COMPILE, 2)); },
    [](Chance&) { glEndList(); },
    [](Chance&) { glCallList(1); },
    [](Chance& c) { glLightfv(c.from(GL_LIGHT0, 3), c.from(GL_AMBIENT, 11), c.reals()); },
    [](Chance& c) { glFogfv(c.from(GL_FOG_INDEX, 6), c.reals()); },
    [](Chance& c) { glPointParameterfv(c.from(GL_POINT_SIZE_MIN, 4), c.reals()); },
    [](Chance& c) { glPointSize(c.real()), glLineWidth(c.real()); },
    [](Chance& c) { glPolygonMode(c.face(), c.from(GL_POINT, 3)); },
    [](Chance& c) {
        glViewport(c.one_of({0, 5, std::numeric_limits<GLint>::min()}), 0, c.one_of({0, 64, 1 << 30}), 64);
    },
    [](Chance& c) { glLoadIdentity(), glRotatef(c.real(), c.real(), c.real(), 1); },
    [](Chance& c) {
        glRasterPos4fv(c.reals()), glBitmap(8, 8, 0, 0, 0, 0, reinterpret_cast<const GLubyte*>(c.reals()));
    },
    [](Chance& c) { glMap2f(c.from(GL_MAP2_COLOR_4, 9), c.real(), 2, 16, 3, 0, c.real(), 4, 4, c.reals()); },
    [](Chance& c) { glEvalMesh2(c.from(GL_POINT, 3), c.small(), c.small(), 0, 2); },
    [](Chance& c) { glBufferData(GL_ARRAY_BUFFER, 16 * GLsizeiptr{c.small()}, c.reals(), GL_STREAM_DRAW); },
    [](Chance& c) { glInterleavedArrays(c.from(GL_V2F, 15), c.small(), reinterpret_cast<void*>(intptr_t{c.small()})); },
    [](Chance& c) {
        glDrawArrays(c.from(0, 10), c.small(), c.one_of({3, 8, 1 << 30}));
    },
    [](Chance& c) { glDrawElements(c.from(0, 10), c.small(), c.from(GL_UNSIGNED_BYTE, 5), c.reals()); },
    [](Chance& c) {
        glRenderMode(c.one_of<GLenum>({GL_RENDER, GL_RENDER, GL_SELECT, GL_FEEDBACK}));
    },
};

// It ends outside any primitive and any list.
void make_random_calls(Chance& chance) {
    for (int i = 0; i < 100; ++i) kRandomCalls[chance.from(0, std::size(kRandomCalls))](chance);
    glEnd();
    glEndList();
    glEnd();
}

TEST_F(RandomCalls, LeaveAContextThatDraws) {
    std::array<GLuint, 8> hits{};
    std::array<GLfloat, 8> fed_back{};
    glSelectBuffer(hits.size(), hits.data());
    glFeedbackBuffer(fed_back.size(), GL_4D_COLOR_TEXTURE, fed_back.data());
    use_texture(GL_RGBA, {{1, 1, 1, 1}});
    glBindBuffer(GL_ARRAY_BUFFER, 1);
    glNewList(2, GL_COMPILE);
    glVertex2f(0, 0);
    glEndList();
    for (unsigned seed = 0; seed < 40; ++seed) {
        Chance chance(seed);
        glPushAttrib(GL_ALL_ATTRIB_BITS);
        make_random_calls(chance);
        glNewList(1, GL_COMPILE);
        draw_some_vertices(chance);
        glEndList();
        glCallList(3);
        make_random_calls(chance);
        glRenderMode(GL_RENDER);
        glPopAttrib();
        glLoadIdentity();
        EXPECT_NE(glGetError(), GLenum{GL_OUT_OF_MEMORY});
        fill_viewport();
        ASSERT_TRUE(all_pixels_are(kWhite)) << "seed " << seed;
    }
}

}  // namespace
}  // namespace rastrum::test
