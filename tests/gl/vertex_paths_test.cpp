// Immediate mode, arrays and display lists take different paths, and must give the same bytes.
#include <numeric>
#include <random>

#include "gl/classic.h"

namespace rastrum::test {
namespace {

struct ColoredVertex {
    std::array<GLubyte, 4> color;
    std::array<float, 3> position;
};

struct Shape {
    GLenum mode;
    GLint first;
    GLsizei count;
};

class VertexPaths : public GlTest {
protected:
    // Vertices come from a small pool, so that lists find some to merge.
    void make_scene(unsigned seed, int longest = 10) {
        std::mt19937 random(seed);
        std::uniform_real_distribution<float> coordinate(-1.3F, 1.3F);
        std::vector<ColoredVertex> pool(24);
        for (ColoredVertex& vertex : pool) {
            for (GLubyte& channel : vertex.color) channel = GLubyte(random());
            for (float& component : vertex.position) component = coordinate(random);
        }
        shapes.clear();
        vertices.clear();
        for (int i = 0; i < 30; ++i) {
            shapes.push_back(
                {GLenum(random() % (GL_POLYGON + 1)), GLint(vertices.size()), GLsizei(random() % longest)});
            for (int j = 0; j < shapes.back().count; ++j) vertices.push_back(pool[random() % pool.size()]);
        }
    }

    void draw_immediately() const {
        for (const Shape& shape : shapes) {
            glBegin(shape.mode);
            for (int i = shape.first; i < shape.first + shape.count; ++i) {
                glColor4ubv(vertices[i].color.data());
                glVertex3fv(vertices[i].position.data());
            }
            glEnd();
        }
    }

    void draw_arrays() const {
        glInterleavedArrays(GL_C4UB_V3F, 0, vertices.data());
        for (const Shape& shape : shapes) glDrawArrays(shape.mode, shape.first, shape.count);
    }

    void expect_equal_pictures() {
        glEnable(GL_BLEND);
        glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
        for (unsigned seed = 0; seed < 10; ++seed) {
            make_scene(seed);
            const std::vector<Color> expected = picture_of([&] { draw_arrays(); });
            ASSERT_LT(count_pixels(kClear), kSize * kSize);
            EXPECT_TRUE(picture_of([&] { draw_immediately(); }) == expected) << "seed " << seed;
            EXPECT_TRUE(picture_of([&] { glCallList(list_of([&] { draw_immediately(); })); }) == expected)
                << "seed " << seed;
            EXPECT_TRUE(picture_of([&] { glCallList(list_of([&] { draw_arrays(); })); }) == expected)
                << "seed " << seed;
        }
    }

    std::vector<ColoredVertex> vertices;
    std::vector<Shape> shapes;
};

// Batches are cut in the middle of such a glBegin.
TEST_F(VertexPaths, AgreeOnLongRunsOfPrimitives) {
    make_scene(1, 5000);
    glEnable(GL_COLOR_LOGIC_OP);
    glLogicOp(GL_XOR);
    glScalef(0.2F, 0.2F, 1);
    const std::vector<Color> expected = picture_of([&] { draw_arrays(); });
    EXPECT_TRUE(picture_of([&] { draw_immediately(); }) == expected);
    EXPECT_TRUE(picture_of([&] { glCallList(list_of([&] { draw_immediately(); })); }) == expected);
}

// The buffers are refilled for each draw, so that from the second on the draws copy from them.
TEST_F(VertexPaths, AgreeWhenStreamedThroughBuffers) {
    make_scene(2);
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    const std::vector<Color> expected = picture_of([&] { draw_arrays(); });
    const auto stream = [&](bool orphans, bool indexed) {
        for (const Shape& shape : shapes) {
            std::vector<GLubyte> indices(shape.count);
            std::iota(indices.begin(), indices.end(), 1);
            if (orphans) glBufferData(GL_ARRAY_BUFFER, 1024, nullptr, GL_STREAM_DRAW);
            glBufferSubData(GL_ARRAY_BUFFER, 3 * sizeof(ColoredVertex), shape.count * sizeof(ColoredVertex),
                            vertices.data() + shape.first);
            glBufferData(GL_ELEMENT_ARRAY_BUFFER, shape.count, indices.data(), GL_STREAM_DRAW);
            indexed ? glDrawElementsBaseVertex(shape.mode, shape.count, GL_UNSIGNED_BYTE, nullptr, 2)
                    : glDrawArrays(shape.mode, 3, shape.count);
        }
    };
    glBindBuffer(GL_ARRAY_BUFFER, 1);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, 2);
    glInterleavedArrays(GL_C4UB_V3F, 0, nullptr);
    for (const bool orphans : {true, false})
        for (const bool indexed : {true, false}) EXPECT_TRUE(picture_of([&] { stream(orphans, indexed); }) == expected);
}

// Only the elements that such indices name are copied.
TEST_F(VertexPaths, AgreeWhenIndicesLieFarApart) {
    constexpr int kSpread = 50;
    make_scene(3);
    const std::vector<Color> expected = picture_of([&] { draw_arrays(); });
    std::vector<ColoredVertex> sparse(vertices.size() * kSpread);
    std::vector<GLushort> indices;
    for (const ColoredVertex& vertex : vertices) sparse[indices.emplace_back(indices.size() * kSpread) + 7] = vertex;
    glInterleavedArrays(GL_C4UB_V3F, 0, sparse.data());
    EXPECT_TRUE(expected == picture_of([&] {
                    for (const auto& [mode, first, count] : shapes)
                        glDrawElementsBaseVertex(mode, count, GL_UNSIGNED_SHORT, indices.data() + first, 7);
                }));
}

TEST_F(VertexPaths, AListTakesAnAttributeFromItsCallerUntilItSetsIt) {
    const auto draw = [] {
        glNormal3f(0, 0, 1);
        glBegin(GL_TRIANGLE_FAN);
        glVertex2f(-1, -1);
        glVertex2f(1, -1);
        glColor3f(0, 1, 0);
        glVertex2f(1, 1);
        glColor3f(0, 0, 1);
        glVertex2f(-1, 1);
        glColor3f(1, 0, 1);
        glEnd();
    };
    const GLuint list = list_of(draw);
    glColor3f(1, 0, 0);
    const std::vector<Color> expected = picture_of(draw);
    glColor3f(1, 0, 0);
    EXPECT_TRUE(picture_of([&] { glCallList(list); }) == expected);
    EXPECT_EQ(get_floats(GL_CURRENT_COLOR), (Floats{1, 0, 1, 1}));
}

TEST_F(VertexPaths, AgreeWhenSmooth) { expect_equal_pictures(); }

TEST_F(VertexPaths, AgreeWhenFlatAndCulled) {
    glShadeModel(GL_FLAT);
    glEnable(GL_CULL_FACE);
    expect_equal_pictures();
}

TEST_F(VertexPaths, AgreeWhenUnfilled) {
    glPolygonMode(GL_FRONT, GL_LINE);
    expect_equal_pictures();
}

TEST_F(VertexPaths, AgreeWhenStippled) {
    glEnable(GL_LINE_STIPPLE);
    glLineStipple(2, 0x0f35);
    expect_equal_pictures();
}

TEST_F(VertexPaths, AgreeWhenAntialiased) {
    for (const GLenum smooth : {GL_POINT_SMOOTH, GL_LINE_SMOOTH, GL_POLYGON_SMOOTH}) glEnable(smooth);
    expect_equal_pictures();
}

using VertexBuffer = GlTest;

void bind_corner_buffer(const std::array<float, 8>& corners) {
    glBindBuffer(GL_ARRAY_BUFFER, 1);
    glBufferData(GL_ARRAY_BUFFER, sizeof corners, corners.data(), GL_DYNAMIC_DRAW);
    glVertexPointer(2, GL_FLOAT, 0, nullptr);
    glEnableClientState(GL_VERTEX_ARRAY);
}

TEST_F(VertexBuffer, ADrawKeepsTheBytesItWasMadeWith) {
    const std::array<float, 8> right{0, -1, 1, -1, 1, 1, 0, 1};
    bind_corner_buffer({-1, -1, 0, -1, 0, 1, -1, 1});
    glDrawArrays(GL_QUADS, 0, 4);
    glBufferSubData(GL_ARRAY_BUFFER, 0, sizeof right, right.data());
    glDrawArrays(GL_QUADS, 0, 4);
    EXPECT_TRUE(all_pixels_are(kWhite));
}

TEST_F(VertexBuffer, StrayIndicesAndDeletedBuffersDoNoHarm) {
    bind_corner_buffer({-1, -1, 1, -1, 1, 1, -1, 1});
    const std::array<GLuint, 8> indices{0, 1, 2, 3, 0x7fffffff, ~0U, 4, 1000000};
    const auto draw = [&] { glDrawElements(GL_QUADS, 8, GL_UNSIGNED_INT, indices.data()); };
    EXPECT_EQ(picture_of(draw), picture_of([&] { glCallList(list_of(draw)); }));
    EXPECT_TRUE(all_pixels_are(kWhite));
    const GLuint name = 1;
    glVertexPointer(2, GL_FLOAT, 0, reinterpret_cast<void*>(8));
    glDeleteBuffers(1, &name);
    picture_of(draw);
    EXPECT_TRUE(all_pixels_are(kClear));
}

TEST_F(VertexBuffer, StrayIndicesDoNoHarmToAStreamedOne) {
    const std::array<GLuint, 8> indices{0, 1, 2, 3, 0x7fffffff, ~0U, 4, 1000000};
    for (int i = 0; i < 3; ++i) {
        bind_corner_buffer({-1, -1, 1, -1, 1, 1, -1, 1});
        glDrawElements(GL_QUADS, 8, GL_UNSIGNED_INT, indices.data());
    }
    EXPECT_TRUE(all_pixels_are(kWhite));
}

TEST_F(VertexBuffer, ADrawEndsWithItsPositions) {
    bind_corner_buffer({-1, -1, 1, -1, 1, 1, -1, 1});
    EXPECT_EQ(feedback_of(GL_2D, [] { glDrawArrays(GL_POINTS, 1, 0x7fffffff); }).size(), 3U * 3);
}

TEST_F(VertexBuffer, AMappedOneCannotBeDrawn) {
    bind_corner_buffer({-1, -1, 1, -1, 1, 1, -1, 1});
    ASSERT_NE(glMapBuffer(GL_ARRAY_BUFFER, GL_READ_ONLY), nullptr);
    glDrawArrays(GL_QUADS, 0, 4);
    EXPECT_GL_ERROR(GL_INVALID_OPERATION);
    EXPECT_TRUE(all_pixels_are(kClear));
}

}  // namespace
}  // namespace rastrum::test
