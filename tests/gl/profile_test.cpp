// What differs between the compatibility profile, the core profile and OpenGL ES.
#include <array>
#include <string>
#include <vector>

#include "gl/support/gl_test.h"

namespace rastrum::test {
namespace {

template <class Function>
Function* command_named(const char* name) {
    return reinterpret_cast<Function*>(eglGetProcAddress(name));
}

std::string string_named(GLenum name) { return reinterpret_cast<const char*>(glGetString(name)); }

GLint integer_named(GLenum name) {
    GLint value = -1;
    glGetIntegerv(name, &value);
    return value;
}

constexpr GLfixed fixed_point(double value) { return GLfixed(value * 65536); }

struct CoreProfile : GlTest {
    CoreProfile() : GlTest({}, kCoreContext) {}
};
struct Es1 : GlTest {
    Es1() : GlTest({}, kEs1Context) {}
};
struct Es3 : GlTest {
    Es3() : GlTest({}, kEs3Context) {}
};
using CompatibilityProfile = GlTest;

TEST_F(CompatibilityProfile, ListsTheSameExtensionsBothWays) {
    std::string joined;
    for (GLint i = 0; i < integer_named(GL_NUM_EXTENSIONS); ++i)
        joined.append(reinterpret_cast<const char*>(glGetStringi(GL_EXTENSIONS, i))).push_back(' ');
    EXPECT_EQ(joined, string_named(GL_EXTENSIONS));
    EXPECT_EQ(glGetStringi(GL_EXTENSIONS, integer_named(GL_NUM_EXTENSIONS)), nullptr);
    EXPECT_GL_ERROR(GL_INVALID_VALUE);
}

TEST_F(CompatibilityProfile, LacksWhatOnlyEsHas) {
    command_named<void(GLenum, GLsizei, const void*)>("glPointSizePointerOES")(GL_FLOAT, 0, nullptr);
    EXPECT_GL_ERROR(GL_INVALID_OPERATION);
}

TEST_F(CoreProfile, SaysWhatItIs) {
    EXPECT_TRUE(string_named(GL_VERSION).starts_with("3.3 (Core Profile)"));
    EXPECT_EQ(integer_named(GL_CONTEXT_PROFILE_MASK), GL_CONTEXT_CORE_PROFILE_BIT);
    EXPECT_EQ(glGetString(GL_EXTENSIONS), nullptr);
    EXPECT_GL_ERROR(GL_INVALID_ENUM);
}

TEST_F(CoreProfile, LacksFixedFunction) {
    glBegin(GL_POINTS);
    EXPECT_GL_ERROR(GL_INVALID_OPERATION);
    for (const GLenum name : {GL_LIGHTING, GL_TEXTURE_2D, GL_VERTEX_ARRAY}) {
        glEnable(name);
        EXPECT_GL_ERROR(GL_INVALID_ENUM);
    }
    EXPECT_EQ(integer_named(GL_MATRIX_MODE), -1);
    EXPECT_GL_ERROR(GL_INVALID_ENUM);
}

TEST_F(CoreProfile, LacksOldHintsAndOneSidedPolygonModes) {
    glHint(GL_FOG_HINT, GL_NICEST);
    EXPECT_GL_ERROR(GL_INVALID_ENUM);
    glPolygonMode(GL_FRONT, GL_LINE);
    EXPECT_GL_ERROR(GL_INVALID_ENUM);
    glHint(GL_LINE_SMOOTH_HINT, GL_NICEST);
    glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
}

TEST_F(Es3, LacksDesktopCommandsAndState) {
    EXPECT_TRUE(string_named(GL_VERSION).starts_with("OpenGL ES 3.0"));
    glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
    EXPECT_GL_ERROR(GL_INVALID_OPERATION);
    glDisable(GL_MULTISAMPLE);
    EXPECT_GL_ERROR(GL_INVALID_ENUM);
}

TEST_F(Es1, DrawsWithFixedPointNumbers) {
    using Six = void(GLfixed, GLfixed, GLfixed, GLfixed, GLfixed, GLfixed);
    command_named<Six>("glOrthox")(0, fixed_point(kSize), 0, fixed_point(kSize), fixed_point(-1), fixed_point(1));
    command_named<void(GLfixed, GLfixed, GLfixed)>("glTranslatex")(fixed_point(8), 0, 0);
    command_named<void(GLfixed, GLfixed, GLfixed, GLfixed)>("glColor4x")(0, fixed_point(1), 0, fixed_point(1));
    constexpr GLfixed kSide = fixed_point(4);
    const std::array<GLfixed, 8> corners{0, 0, kSide, 0, 0, kSide, kSide, kSide};
    glVertexPointer(2, GL_FIXED, 0, corners.data());
    glEnableClientState(GL_VERTEX_ARRAY);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    EXPECT_TRUE(pixels_are(8, 0, 4, 4, kGreen));
    EXPECT_EQ(count_pixels(kGreen), 16);
}

TEST_F(Es1, ScalesNumbersButNotEnumerants) {
    auto* const set = command_named<void(GLenum, GLenum, GLfixed)>("glTexEnvx");
    auto* const get = command_named<void(GLenum, GLenum, GLfixed*)>("glGetTexEnvxv");
    set(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, GL_COMBINE);
    set(GL_TEXTURE_ENV, GL_RGB_SCALE, fixed_point(2));
    GLfixed mode = 0, scale = 0;
    get(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, &mode);
    get(GL_TEXTURE_ENV, GL_RGB_SCALE, &scale);
    EXPECT_EQ(mode, GL_COMBINE);
    EXPECT_EQ(scale, fixed_point(2));
}

TEST_F(Es1, TakesPointSizesFromAnArray) {
    constexpr GLenum kPointSizeArray = 0x8B9C;
    const std::array<GLfloat, 4> centers{-0.5F, 0, 0.5F, 0};
    const std::array<GLfloat, 2> sizes{2, 6};
    glVertexPointer(2, GL_FLOAT, 0, centers.data());
    command_named<void(GLenum, GLsizei, const void*)>("glPointSizePointerOES")(GL_FLOAT, 0, sizes.data());
    glEnableClientState(GL_VERTEX_ARRAY);
    glEnableClientState(kPointSizeArray);
    glDrawArrays(GL_POINTS, 0, 2);
    EXPECT_EQ(count_pixels(kWhite), 4 + 36);

    clear_to(kClear);
    glDisableClientState(kPointSizeArray);
    glDrawArrays(GL_POINTS, 0, 2);
    EXPECT_EQ(count_pixels(kWhite), 2);
}

// Any other would lead the upload of a paletted texture outside its texels.
TEST_F(Es1, HasNoPixelStoreButAlignment) {
    for (const GLenum name : {GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SWAP_BYTES}) {
        glPixelStorei(name, 1 << 20);
        EXPECT_GL_ERROR(GL_INVALID_ENUM);
    }
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    EXPECT_EQ(integer_named(GL_UNPACK_ALIGNMENT), 1);
}

TEST_F(Es1, ExpandsPalettedTextures) {
    std::vector<GLubyte> data{255, 0, 0, 0, 0, 255};
    data.resize(size_t{16} * 3);
    data.insert(data.end(), {0x10, 0x00});  // Blue and red, then a level of one red texel.
    glCompressedTexImage2D(GL_TEXTURE_2D, -1, GL_PALETTE4_RGB8_OES, 2, 1, 0, GLsizei(data.size()) - 1, data.data());
    EXPECT_GL_ERROR(GL_INVALID_VALUE);
    glCompressedTexImage2D(GL_TEXTURE_2D, -1, GL_PALETTE4_RGB8_OES, 2, 1, 0, GLsizei(data.size()), data.data());
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glEnable(GL_TEXTURE_2D);
    const std::array<GLbyte, 8> corners{-1, -1, 1, -1, -1, 1, 1, 1}, coordinates{0, 0, 1, 0, 0, 1, 1, 1};
    glVertexPointer(2, GL_BYTE, 0, corners.data());
    glTexCoordPointer(2, GL_BYTE, 0, coordinates.data());
    glEnableClientState(GL_VERTEX_ARRAY);
    glEnableClientState(GL_TEXTURE_COORD_ARRAY);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    EXPECT_TRUE(pixels_are(0, 0, kSize / 2, kSize, kBlue));
    EXPECT_TRUE(pixels_are(kSize / 2, 0, kSize / 2, kSize, kRed));
}

}  // namespace
}  // namespace rastrum::test
