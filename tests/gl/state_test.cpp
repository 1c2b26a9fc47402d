// Errors, queries and attribute stacks. GL 2.1 §2.5 and chapter 6
#include <limits>

#include "gl/classic.h"

namespace rastrum::test {
namespace {

using State = GlTest;

// One piece of state from each attribute group, and a call that changes it.
struct GroupMember {
    GLbitfield group;
    GLenum name;
    void (*change)();
};

constexpr GroupMember kGroupMembers[] = {
    {GL_ACCUM_BUFFER_BIT, GL_ACCUM_CLEAR_VALUE, [] { glClearAccum(1, 0, 0, 0); }},
    {GL_COLOR_BUFFER_BIT, GL_BLEND_SRC_RGB, [] { glBlendFunc(GL_DST_COLOR, GL_ONE); }},
    {GL_COLOR_BUFFER_BIT | GL_ENABLE_BIT, GL_DITHER, [] { glDisable(GL_DITHER); }},
    {GL_CURRENT_BIT, GL_CURRENT_NORMAL, [] { glNormal3f(1, 0, 0); }},
    {GL_CURRENT_BIT, GL_CURRENT_RASTER_POSITION, [] { glWindowPos2i(4, 5); }},
    {GL_DEPTH_BUFFER_BIT, GL_DEPTH_FUNC, [] { glDepthFunc(GL_EQUAL); }},
    {GL_EVAL_BIT, GL_MAP1_GRID_SEGMENTS, [] { glMapGrid1f(5, 0, 1); }},
    {GL_EVAL_BIT | GL_ENABLE_BIT, GL_MAP2_NORMAL, [] { glEnable(GL_MAP2_NORMAL); }},
    {GL_FOG_BIT, GL_FOG_END, [] { glFogi(GL_FOG_END, 9); }},
    {GL_HINT_BIT, GL_FOG_HINT, [] { glHint(GL_FOG_HINT, GL_NICEST); }},
    {GL_LIGHTING_BIT, GL_SHADE_MODEL, [] { glShadeModel(GL_FLAT); }},
    {GL_LIGHTING_BIT | GL_ENABLE_BIT, GL_LIGHT5, [] { glEnable(GL_LIGHT5); }},
    {GL_LINE_BIT, GL_LINE_STIPPLE_REPEAT, [] { glLineStipple(3, 1); }},
    {GL_LIST_BIT, GL_LIST_BASE, [] { glListBase(3); }},
    {GL_MULTISAMPLE_BIT, GL_SAMPLE_COVERAGE_VALUE, [] { glSampleCoverage(0.5F, GL_TRUE); }},
    {GL_PIXEL_MODE_BIT, GL_ZOOM_X, [] { glPixelZoom(2, 2); }},
    {GL_POINT_BIT, GL_POINT_SIZE, [] { glPointSize(2); }},
    {GL_POLYGON_BIT, GL_POLYGON_MODE, [] { glPolygonMode(GL_BACK, GL_LINE); }},
    {GL_SCISSOR_BIT, GL_SCISSOR_BOX, [] { glScissor(1, 2, 3, 4); }},
    {GL_STENCIL_BUFFER_BIT, GL_STENCIL_FAIL, [] { glStencilOp(GL_INCR_WRAP, GL_KEEP, GL_KEEP); }},
    {GL_TEXTURE_BIT, GL_TEXTURE_BINDING_2D, [] { glBindTexture(GL_TEXTURE_2D, 4); }},
    {GL_TEXTURE_BIT | GL_ENABLE_BIT, GL_TEXTURE_GEN_Q, [] { glEnable(GL_TEXTURE_GEN_Q); }},
    {GL_TRANSFORM_BIT, GL_MATRIX_MODE, [] { glMatrixMode(GL_TEXTURE); }},
    {GL_VIEWPORT_BIT, GL_DEPTH_RANGE, [] { glDepthRange(1, 0); }},
};

std::vector<Floats> group_values() {
    std::vector<Floats> values;
    for (const GroupMember& member : kGroupMembers) values.push_back(get_floats(member.name));
    return values;
}

TEST_F(State, PoppingRestoresJustTheGroupsThatWerePushed) {
    const std::vector<Floats> initial = group_values();
    for (int bit = 0; bit < 32; ++bit) {
        glPushAttrib(GL_ALL_ATTRIB_BITS);
        glPushAttrib(1U << bit);
        for (const GroupMember& member : kGroupMembers) member.change();
        glPopAttrib();
        const std::vector<Floats> values = group_values();
        for (size_t i = 0; i < values.size(); ++i) {
            EXPECT_EQ(values[i] == initial[i], (kGroupMembers[i].group >> bit & 1) != 0)
                << "bit " << bit << ", row " << i;
        }
        glPopAttrib();
        ASSERT_EQ(group_values(), initial);
    }
}

TEST_F(State, PoppedStateIsDrawnWith) {
    glPushAttrib(GL_ALL_ATTRIB_BITS);
    glViewport(0, 0, 1, 1);
    glColorMask(GL_TRUE, GL_FALSE, GL_FALSE, GL_FALSE);
    glEnable(GL_LIGHTING);
    use_texture(GL_RGB, {{0, 0, 0, 1}});
    fill_viewport();
    glPopAttrib();
    fill_viewport();
    EXPECT_TRUE(all_pixels_are(kWhite));
}

TEST_F(State, ClientStateHasItsOwnStack) {
    glPushClientAttrib(GL_CLIENT_VERTEX_ARRAY_BIT);
    glBindBuffer(GL_ARRAY_BUFFER, 2);
    glColorPointer(3, GL_BYTE, 12, nullptr);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    EXPECT_EQ(get_int(GL_COLOR_ARRAY_BUFFER_BINDING), 2);
    glPopClientAttrib();
    EXPECT_EQ(get_int(GL_COLOR_ARRAY_SIZE), 4);
    EXPECT_EQ(get_int(GL_ARRAY_BUFFER_BINDING), 0);
    EXPECT_EQ(get_int(GL_UNPACK_ALIGNMENT), 1);
}

TEST_F(State, QueriesConvertBetweenTypes) {
    glLineWidth(2.6F);
    EXPECT_EQ(get_int(GL_LINE_WIDTH), 3);
    EXPECT_EQ(get_int(GL_CURRENT_COLOR), std::numeric_limits<GLint>::max());
    EXPECT_EQ(get_int(GL_STENCIL_WRITEMASK), -1);
    GLboolean value = GL_FALSE;
    glGetBooleanv(GL_LINE_WIDTH, &value);
    EXPECT_EQ(value, GL_TRUE);
    glColor3b(127, -128, 0);
    EXPECT_EQ(get_floats(GL_CURRENT_COLOR), (Floats{1, -1, 1.0F / 255, 1}));
}

TEST_F(State, EachBadCallHasItsErrorAndChangesNothing) {
    static constexpr Floats kAny{};
    const std::pair<GLenum, void (*)()> calls[] = {
        {GL_INVALID_ENUM, [] { glBegin(GL_PATCHES); }},
        {GL_INVALID_ENUM, [] { glEnable(GL_LIGHT0 + 8); }},
        {GL_INVALID_ENUM, [] { glBlendFunc(GL_DST_COLOR, GL_RED); }},
        {GL_INVALID_ENUM, [] { glDepthFunc(GL_ONE); }},
        {GL_INVALID_ENUM, [] { glStencilOp(GL_INCR, GL_KEEP, GL_ONE); }},
        {GL_INVALID_ENUM, [] { glPolygonMode(GL_BACK, GL_LINES); }},
        {GL_INVALID_ENUM, [] { glLightf(GL_LIGHT0, GL_SHININESS, 1); }},
        {GL_INVALID_ENUM, [] { glFogi(GL_FOG_MODE, GL_NEAREST); }},
        {GL_INVALID_ENUM, [] { glTexGeni(GL_R, GL_TEXTURE_GEN_MODE, GL_SPHERE_MAP); }},
        {GL_INVALID_ENUM, [] { glTexEnvi(GL_TEXTURE_ENV, GL_COMBINE_ALPHA, GL_DOT3_RGB); }},
        {GL_INVALID_ENUM, [] { glActiveTexture(GL_TEXTURE0 + 1000); }},
        {GL_INVALID_ENUM, [] { glVertexPointer(3, GL_UNSIGNED_BYTE, 0, nullptr); }},
        {GL_INVALID_ENUM, [] { glDrawElements(GL_LINES, 2, GL_FLOAT, kAny.data()); }},
        {GL_INVALID_ENUM, [] { get_int(0); }},
        {GL_INVALID_VALUE, [] { glPointSize(0); }},
        {GL_INVALID_VALUE, [] { glScissor(1, 1, -1, 1); }},
        {GL_INVALID_VALUE, [] { glFrustum(-1, 1, -1, 1, 0, 1); }},
        {GL_INVALID_VALUE, [] { glLightf(GL_LIGHT0, GL_SPOT_CUTOFF, 91); }},
        {GL_INVALID_VALUE, [] { glMaterialf(GL_FRONT, GL_SHININESS, 129); }},
        {GL_INVALID_VALUE, [] { glTexEnvi(GL_TEXTURE_ENV, GL_RGB_SCALE, 3); }},
        {GL_INVALID_VALUE, [] { glMap1f(GL_MAP1_VERTEX_3, 0, 1, 2, 1, kAny.data()); }},
        {GL_INVALID_VALUE, [] { glMapGrid1f(0, 0, 1); }},
        {GL_INVALID_VALUE, [] { glDrawArrays(GL_LINES, 0, -1); }},
        {GL_INVALID_VALUE, [] { glNewList(0, GL_COMPILE); }},
        {GL_INVALID_OPERATION, [] { glEnd(); }},
        {GL_INVALID_OPERATION, [] { glEndList(); }},
        {GL_INVALID_OPERATION, [] { glRenderMode(GL_SELECT); }},
        {GL_INVALID_OPERATION, [] { glEndQuery(GL_SAMPLES_PASSED); }},
        {GL_INVALID_OPERATION, [] { glBufferData(GL_ARRAY_BUFFER, 4, nullptr, GL_STATIC_DRAW); }},
        {GL_INVALID_OPERATION, [] { glDispatchCompute(1, 1, 1); }},
        {GL_STACK_UNDERFLOW, [] { glPopAttrib(); }},
        {GL_STACK_UNDERFLOW, [] { glPopClientAttrib(); }},
    };
    const std::vector<Floats> initial = group_values();
    for (const auto& call : calls) {
        call.second();
        EXPECT_EQ(glGetError(), call.first) << "row " << &call - calls;
    }
    EXPECT_EQ(group_values(), initial);
}

TEST_F(State, TheFirstErrorIsKept) {
    glBegin(GL_POINTS);
    glLineWidth(5);
    EXPECT_GL_ERROR(GL_NO_ERROR);
    glEnd();
    glLineWidth(-1);
    EXPECT_GL_ERROR(GL_INVALID_OPERATION);
    EXPECT_EQ(get_int(GL_LINE_WIDTH), 1);
}

TEST_F(State, ABufferTooLargeToHaveIsOutOfMemory) {
    glBindBuffer(GL_ARRAY_BUFFER, 1);
    glBufferData(GL_ARRAY_BUFFER, std::numeric_limits<GLsizeiptr>::max(), nullptr, GL_STATIC_DRAW);
    EXPECT_GL_ERROR(GL_OUT_OF_MEMORY);
}

}  // namespace
}  // namespace rastrum::test
