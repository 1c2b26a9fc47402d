#include <array>
#include <string>
#include <thread>

#include "gl/support/shaders.h"

namespace rastrum::test {
namespace {

constexpr const char* kUniformColor = "uniform vec4 color; void main() { gl_FragColor = color; }";

using Programs = GlTest;

TEST_F(Programs, BatchedPrimitivesKeepTheirOwnUniforms) {
    const GLint color = glGetUniformLocation(use_shaders(nullptr, kUniformColor), "color");
    glUniform4f(color, 1, 0, 0, 1);
    glRectf(-1, -1, 0, 1);
    glUniform4f(color, 0, 1, 0, 1);
    glRectf(0, -1, 1, 1);
    glUseProgram(0);
    EXPECT_TRUE(pixels_are(0, 0, kSize / 2, kSize, kRed));
    EXPECT_TRUE(pixels_are(kSize / 2, 0, kSize / 2, kSize, kGreen));
}

TEST_F(Programs, ThoseOfOneSourceHaveUniformsOfTheirOwn) {
    const GLuint first = use_shaders(nullptr, kUniformColor);
    glUniform4f(0, 1, 0, 0, 1);
    const GLuint second = use_shaders(nullptr, kUniformColor);
    glRectf(-1, -1, 1, 1);
    EXPECT_TRUE(all_pixels_are(kClear));
    glUniform4f(0, 0, 1, 0, 1);
    glReleaseShaderCompiler();
    for (const auto& [program, color] : {std::pair{first, kRed}, {second, kGreen}}) {
        glUseProgram(program);
        glRectf(-1, -1, 1, 1);
        EXPECT_TRUE(all_pixels_are(color));
    }
}

TEST_F(Programs, AVertexKeepsItsIdHoweverFarApartTheIndicesAre) {
    use_shaders("#version 130\n void main() { gl_Position = gl_Vertex; gl_FrontColor = vec4(gl_VertexID % 100 == 0); }",
                nullptr);
    std::vector<std::array<float, 2>> corners(201);
    corners[0] = {-1, -1}, corners[100] = {3, -1}, corners[200] = {-1, 3};
    glInterleavedArrays(GL_V2F, 0, corners.data());
    glDrawElements(GL_TRIANGLES, 3, GL_UNSIGNED_BYTE, std::array<GLubyte, 3>{0, 100, 200}.data());
    EXPECT_TRUE(all_pixels_are(kWhite));
}

TEST_F(Programs, LinkingAgainFollowsNewBindings) {
    const GLuint program = use_shaders("attribute vec4 place; void main() { gl_Position = place; }", nullptr);
    for (const GLint location : {3, 5, 3}) {
        glBindAttribLocation(program, location, "place");
        glLinkProgram(program);
        EXPECT_EQ(glGetAttribLocation(program, "place"), location);
    }
}

TEST_F(Programs, OneSourceIsJudgedForEachStageAndApi) {
    const auto compiles = [](GLenum type) {
        GLint status = -1;
        glGetShaderiv(attach_shader(glCreateProgram(), type, "void main() { gl_Position = gl_Vertex; }"),
                      GL_COMPILE_STATUS, &status);
        return status;
    };
    EXPECT_TRUE(compiles(GL_VERTEX_SHADER));
    EXPECT_FALSE(compiles(GL_FRAGMENT_SHADER));
    const GlContext es({}, nullptr, kEs3Context);
    EXPECT_FALSE(compiles(GL_VERTEX_SHADER));
}

TEST_F(Programs, TheLastTextureUnitHasALodBias) {
    glUniform1i(
        glGetUniformLocation(
            use_shaders(nullptr,
                        "uniform sampler2D t; void main() { gl_FragColor = texture2D(t, gl_FragCoord.xy / 2.0); }"),
            "t"),
        47);
    glActiveTexture(GL_TEXTURE0 + 47);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 2, 2, 0, GL_RGBA, GL_UNSIGNED_BYTE, std::vector(4, kRed).data());
    glTexImage2D(GL_TEXTURE_2D, 1, GL_RGBA, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, &kGreen);
    glPushAttrib(GL_TEXTURE_BIT);
    glTexEnvf(GL_TEXTURE_FILTER_CONTROL, GL_TEXTURE_LOD_BIAS, 2);
    glRectf(-1, -1, 1, 1);
    EXPECT_TRUE(all_pixels_are(kGreen));
    glPopAttrib();
    glRectf(-1, -1, 1, 1);
    EXPECT_TRUE(all_pixels_are(kRed));
}

// A vector of vertices is shaded whole, and its spare lanes hold the numbers of an earlier draw's vertices.
TEST_F(Programs, AGeometryShaderReadsOnlyWhatItEmittedAfterALargeMesh) {
    constexpr GLint kFarVertex = 1 << 26;
    const GLuint program = use_shaders("#version 150\n void main() { gl_Position = vec4(gl_VertexID % 2, 0, 0, 1); }",
                                       "#version 150\n out vec4 color; void main() { color = vec4(0, 1, 0, 1); }");
    glDrawArrays(GL_TRIANGLES, kFarVertex, 300);
    glFinish();
    attach_shader(program, GL_GEOMETRY_SHADER, R"(#version 150
        layout(points) in;
        layout(triangle_strip, max_vertices = 3) out;
        void main() {
            for (int i = 0; i < 3; ++i) {
                gl_Position = vec4(i % 2 * 4 - 1, i / 2 * 4 - 1, 0, 1);
                EmitVertex();
            }
        })");
    glLinkProgram(program);
    glDrawArrays(GL_POINTS, 0, 1);
    EXPECT_TRUE(all_pixels_are(kGreen));
}

TEST_F(Programs, EachBeginInAListNumbersItsPrimitivesFromZero) {
    const GLuint list = glGenLists(1);
    glNewList(list, GL_COMPILE);
    for (const int left : {-1, 0}) {
        glBegin(GL_QUADS);
        for (const auto [x, y] : {std::array{0, -1}, {1, -1}, {1, 1}, {0, 1}}) glVertex2i(left + x, y);
        glEnd();
    }
    glEndList();
    use_shaders("#version 150 compatibility\n void main() { gl_Position = gl_Vertex; }",
                "#version 150 compatibility\n void main() { gl_FragColor = vec4(gl_PrimitiveID, 1, 0, 1); }");
    glCallList(list);
    EXPECT_TRUE(all_pixels_are(kGreen));
}

TEST_F(Programs, AFailedRelinkLeavesTheExecutableInUse) {
    const GLuint program = use_shaders(nullptr, kUniformColor);
    glUniform4f(glGetUniformLocation(program, "color"), 0, 1, 0, 1);
    attach_shader(program, GL_FRAGMENT_SHADER, "void main() {}");
    glLinkProgram(program);
    EXPECT_EQ(program_parameter(program, GL_LINK_STATUS), GL_FALSE);
    EXPECT_GT(program_parameter(program, GL_INFO_LOG_LENGTH), 1);
    glRectf(-1, -1, 1, 1);
    EXPECT_TRUE(all_pixels_are(kGreen));
    glUseProgram(program);
    EXPECT_GL_ERROR(GL_INVALID_OPERATION);
}

TEST_F(Programs, ADeletedProgramLivesUntilNoContextUsesIt) {
    const GLuint program = glCreateProgram();
    const GLuint shader = attach_shader(program, GL_FRAGMENT_SHADER, kUniformColor);
    glLinkProgram(program);
    {
        const GlContext other({}, &context);
        glUseProgram(program);
        context.make_current();
        glDeleteShader(shader);
        glDeleteProgram(program);
        EXPECT_TRUE(glIsProgram(program) && glIsShader(shader));
    }
    context.make_current();
    EXPECT_FALSE(glIsProgram(program) || glIsShader(shader));
}

TEST_F(Programs, ThreadsShareAProgramButNotItsBuiltInState) {
    const GLuint program = use_shaders(nullptr, "void main() { gl_FragColor = gl_Fog.color; }");
    const auto draw_in = [&](Color color) {
        const GlContext own({}, &context);
        glUseProgram(program);
        glFogfv(GL_FOG_COLOR, std::array{float(color.r), float(color.g), float(color.b), 1.0F}.data());
        for (int i = 0; i < 20; ++i) glRectf(-1, -1, 1, 1);
        EXPECT_TRUE(all_pixels_are(color));
    };
    const std::jthread red(draw_in, kRed), blue(draw_in, kBlue);
}

TEST_F(Programs, BuiltInMaterialsFollowTheColour) {
    use_shaders(nullptr, "void main() { gl_FragColor = gl_FrontMaterial.diffuse; }");
    glEnable(GL_COLOR_MATERIAL);
    glColor3f(1, 0, 0);
    glRectf(-1, -1, 0, 1);
    glColor3f(0, 0, 1);
    glRectf(0, -1, 1, 1);
    EXPECT_TRUE(pixel_is(0, 0, kRed));
    EXPECT_TRUE(pixel_is(kSize - 1, 0, kBlue));
}

TEST_F(Programs, ABufferShorterThanItsBlockStillShowsItsChanges) {
    use_shaders(nullptr, "#version 140\nuniform B { vec3 rgb; }; out vec4 c; void main() { c = vec4(rgb, 1); }");
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, buffer);
    glBufferData(GL_UNIFORM_BUFFER, 12, std::array{1.0F, 0.0F, 0.0F}.data(), GL_DYNAMIC_DRAW);
    glRectf(-1, -1, 0, 1);
    glBufferSubData(GL_UNIFORM_BUFFER, 0, 12, std::array{0.0F, 1.0F, 0.0F}.data());
    glRectf(0, -1, 1, 1);
    EXPECT_TRUE(pixel_is(0, 0, kRed));
    EXPECT_TRUE(pixel_is(kSize - 1, 0, kGreen));
}

TEST_F(Programs, PixelRectanglesGoThroughBothShaders) {
    use_shaders("void main() { gl_Position = vec4(0, 0, 0, 1); gl_TexCoord[0] = vec4(0, 0, 1, 0); }",
                "void main() { gl_FragColor = gl_Color.grba + gl_TexCoord[0]; }");
    glRasterPos2f(-1, -1);
    glDrawPixels(1, 1, GL_RGBA, GL_UNSIGNED_BYTE, &kRed);
    EXPECT_TRUE(pixel_is(kSize / 2, kSize / 2, {0, 255, 255, 255}));
    EXPECT_EQ(count_pixels(kClear), kSize * kSize - 1);
}

TEST_F(Programs, ASourceWhoseLengthCountsItsNullCompiles) {
    const std::string source = kUniformColor;
    const char* const text = source.c_str();
    const auto length = GLint(source.size() + 1);
    const GLuint shader = glCreateShader(GL_FRAGMENT_SHADER);
    glShaderSource(shader, 1, &text, &length);
    glCompileShader(shader);
    GLint compiled = GL_FALSE;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    EXPECT_EQ(compiled, GL_TRUE);
}

}  // namespace
}  // namespace rastrum::test
