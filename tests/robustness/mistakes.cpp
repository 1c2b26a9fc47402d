// Mistakes that applications make. Where GL leaves the result undefined any pixels will do, but
// the process, the context and the pixels that had no part in the mistake must come through.
#include <algorithm>
#include <climits>
#include <cmath>

#include "robustness/harness.h"

namespace {

constexpr float kWildFloats[] = {NAN, INFINITY, -INFINITY, 1e30f, -1e30f, 3e9f, 1e-40f};
constexpr int kWildIndices[] = {8, -1, 1000, -1000, 1 << 20, 1 << 28, INT_MAX, INT_MIN};

// Runs the draws under a scissor box and checks that nothing lands outside it.
void require_confined(const std::function<void()>& draws) {
    constexpr int kLow = 61, kHigh = 190;
    clear(kBlue);
    glEnable(GL_SCISSOR_TEST);
    glScissor(kLow, kLow, kHigh - kLow, kHigh - kLow);
    draws();
    glDisable(GL_SCISSOR_TEST);
    const Image image = read_target();
    for (int y = 0; y < kSize; ++y)
        for (int x = 0; x < kSize; ++x)
            if (std::min(x, y) < kLow || std::max(x, y) >= kHigh) require_pixel(image, x, y, kBlue);
}

void require_green_centre() { require_pixel(read_target(), kSize / 2, kSize / 2, kGreen); }

// In `body`, `bad` is true in odd columns, which make the mistake; even ones must come out green.
GLuint use_half_bad_program(const std::string& declarations, const std::string& body) {
    return use_program("out vec4 color;\nuniform int wild;\n" + declarations +
                       "\nvoid main() {\nbool bad = (int(gl_FragCoord.x) & 1) == 1;\n" + body + "}");
}

void require_green_even_columns() {
    clear(kBlue);
    draw_quad();
    const Image image = read_target();
    for (int y = 0; y < kSize; ++y)
        for (int x = 0; x < kSize; x += 2) require_pixel(image, x, y, kGreen);
}

void try_wild_values(std::span<const int> values) {
    for (int value : values) {
        step(format("drawing with %d", value));
        glUniform1i(uniform("wild"), value);
        require_green_even_columns();
    }
}

void index_past_buffer() {
    const Context context;
    use_program(kGreenFragment);
    bind_positions(kQuad);
    for (GLuint wild : {6u, 0xffffu, 100'000'000u, 0x7fffffffu, 0xffffffffu}) {
        step(format("drawing index %u", wild));
        const GLuint indices[] = {0, 1, 2, 3, 4, wild};
        make_buffer(GL_ELEMENT_ARRAY_BUFFER, indices, sizeof indices);
        require_confined([] { glDrawElements(GL_TRIANGLES, 6, GL_UNSIGNED_INT, nullptr); });
    }
    step("drawing more than the buffers hold");
    require_confined([] { glDrawElements(GL_TRIANGLES, 300'000, GL_UNSIGNED_INT, nullptr); });
    require_confined([] { glDrawArrays(GL_TRIANGLES, 0, 300'000); });
    allow_errors({GL_INVALID_OPERATION});
    context.prove_alive();
}

// The largest offset is a client pointer passed while a buffer is bound.
void offset_past_buffer() {
    const Context context;
    use_program(kGreenFragment);
    bind_positions(kQuad);
    for (uintptr_t offset : {sizeof kQuad - 4, sizeof kQuad, 1ul << 20, 1ul << 31, 0x7ffc12345670ul}) {
        step(format("drawing from offset %#lx", offset));
        glVertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, 0, reinterpret_cast<void*>(offset));
        require_confined([] { glDrawArrays(GL_TRIANGLES, 0, 6); });
    }
    allow_errors({GL_INVALID_OPERATION, GL_INVALID_VALUE});
    context.prove_alive();
}

void array_read_out_of_range() {
    const Context context;
    use_half_bad_program("uniform float table[8];", R"(
    float local[8];
    for (int i = 0; i < 8; ++i) local[i] = table[7 - i];
    int index = bad ? wild : 3;
    color = vec4(0.0, table[index] + local[index], 0.0, 1.0);)");
    const float table[8] = {0, 0, 0, 0.25f, 0.75f, 0, 0, 0};
    glUniform1fv(uniform("table"), 8, table);
    try_wild_values(kWildIndices);
    context.prove_alive();
}

void array_write_out_of_range() {
    const Context context;
    use_half_bad_program("uniform int zero;", R"(
    vec4 local[8];
    for (int i = 0; i < 8; ++i) local[i] = vec4(0.0, 0.0, 0.0, 1.0);
    local[bad ? wild : 3] = vec4(bad, 1.0, 0.0, 0.0);
    color = local[zero] + local[zero + 3];)");
    try_wild_values(kWildIndices);
    context.prove_alive();
}

void texel_fetch_out_of_range() {
    const Context context;
    make_solid_texture(8, kGreen);
    for (const char* arguments : {"ivec2(i, 0), 0", "ivec2(0, i), 0", "ivec2(0), i", "ivec2(i), i"}) {
        use_half_bad_program("uniform sampler2D image;",
                             format("int i = bad ? wild : 0; color = texelFetch(image, %s);", arguments));
        try_wild_values(kWildIndices);
    }
    context.prove_alive();
}

void short_uniform_buffer() {
    const Context context;
    const GLuint program = use_program(R"(
    layout(std140) uniform Block { vec4 rows[1024]; };
    out vec4 color;
    void main() { color = rows[1023] + rows[int(gl_FragCoord.x) * 4]; })");
    glUniformBlockBinding(program, glGetUniformBlockIndex(program, "Block"), 0);
    const std::vector<Vec4> rows(1024, {0, 0.5f, 0, 0.5f});
    step("drawing with no buffer");
    require_confined(draw_quad);
    step("drawing with one row of 1024");
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, make_buffer(GL_UNIFORM_BUFFER, rows.data(), sizeof(Vec4)));
    require_confined(draw_quad);
    allow_errors({GL_INVALID_OPERATION});
    step("drawing with the buffer grown to fit");
    glBufferData(GL_UNIFORM_BUFFER, rows.size() * sizeof(Vec4), rows.data(), GL_STATIC_DRAW);
    draw_quad();
    require_solid(kGreen);
    context.prove_alive();
}

void integer_division() {
    const Context context;
    use_half_bad_program("uniform int lowest;", R"(
    int a = bad ? lowest : 7, b = bad ? wild : 2;
    color = vec4(a / b - 3, a % b, uint(a) / uint(b) - 3u, uint(a) % uint(b));)");
    glUniform1i(uniform("lowest"), INT_MIN);
    try_wild_values({{0, -1}});
    context.prove_alive();
}

// The same divisions in constants, which the compiler may accept or reject with a message.
void constant_division() {
    const Context context;
    for (const char* constant : {"1 / 0", "1 % 0", "(-2147483647 - 1) / -1", "(1 << 31) % -1"}) {
        step(format("folding %s", constant));
        const Build build = try_build(format("out vec4 color; void main() { color = vec4(%s); }", constant));
        require(build.program || !build.log.empty(), "rejected with an empty log");
    }
    context.prove_alive();
}

// Copies of a triangle, with each wild value in each coordinate and then in all of them.
std::vector<Vec4> wild_triangles() {
    std::vector<Vec4> positions;
    for (float wild : kWildFloats) {
        for (int coordinate = 0; coordinate < 12; ++coordinate) {
            std::array triangle{kQuad[0], kQuad[1], kQuad[2]};
            triangle[coordinate / 4][coordinate % 4] = wild;
            positions.insert(positions.end(), triangle.begin(), triangle.end());
        }
        positions.insert(positions.end(), {{wild, wild, wild, wild}, {-wild, wild, 0, 1}, {wild, -wild, 0, 1}});
    }
    return positions;
}

void non_finite_vertices() {
    const Context context;
    use_program(kGreenFragment);
    std::vector<Vec4> positions = wild_triangles();
    for (GLenum mode : {GL_POINTS, GL_LINES, GL_LINE_STRIP, GL_TRIANGLES, GL_TRIANGLE_STRIP}) {
        step(format("drawing primitive type %u", mode));
        require_confined([&] { draw(mode, positions); });
    }
    step("drawing sound triangles after wild ones in one call");
    positions.insert(positions.end(), kQuad.begin(), kQuad.end());
    draw(GL_TRIANGLES, positions);
    require_solid(kGreen);
    context.prove_alive();
}

void try_wild_coordinates(GLenum filter, GLenum wrap) {
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter == GL_NEAREST ? filter : GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wrap);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wrap);
    for (float wild : kWildFloats) {
        step(format("sampling at %g, filter %#x, wrap %#x", wild, filter, wrap));
        glUniform1f(uniform("coordinate"), wild);
        require_green_even_columns();
    }
}

// Wild neighbours make the level of detail undefined, so every level and the border are green.
void non_finite_texcoords() {
    const Context context;
    use_half_bad_program("uniform sampler2D image; uniform float coordinate;",
                         "color = texture(image, vec2(bad ? coordinate : 0.5));");
    for (int side : {64, 37}) {
        make_solid_texture(side, kGreen);
        glGenerateMipmap(GL_TEXTURE_2D);
        glTexParameterfv(GL_TEXTURE_2D, GL_TEXTURE_BORDER_COLOR, Vec4{0, 1, 0, 1}.data());
        for (GLenum filter : {GL_NEAREST, GL_LINEAR, GL_LINEAR_MIPMAP_LINEAR})
            for (GLenum wrap : {GL_REPEAT, GL_MIRRORED_REPEAT, GL_CLAMP_TO_EDGE, GL_CLAMP_TO_BORDER})
                try_wild_coordinates(filter, wrap);
    }
    context.prove_alive();
}

void zero_w() {
    const Context context;
    use_program(kGreenFragment);
    const Vec4 nowhere[] = {{0, 0, 0, 0}, {1, 0, 0, 1}, {0, 1, 0, 1}, {1, 1, 0, 0}, {0, 0, 0, 0}, {-1, 1, 1, 0}};
    for (GLenum mode : {GL_POINTS, GL_LINES, GL_TRIANGLES}) require_confined([&] { draw(mode, nowhere); });
    step("drawing to infinity");  // Well defined: clipping leaves one quadrant.
    clear(kBlue);
    draw(GL_TRIANGLES, {{{0, 0, 0, 1}, {1, 0, 0, 0}, {0, 1, 0, 0}}});
    require_picture([](int x, int y) { return std::min(x, y) >= kSize / 2 ? kGreen : kBlue; });
    context.prove_alive();
}

// Sizes are clamped to the driver's range, so the pixel under the primitive is always covered.
void huge_points_and_lines() {
    constexpr float kCentre = 1.0f / kSize;
    const Context context(Profile::compatibility);
    use_program(kGreenFragment);
    for (float size : {1e4f, 1e9f, 1e30f}) {
        step(format("drawing a point of size %g", size));
        glPointSize(size);
        require_confined([] { draw(GL_POINTS, {{{kCentre, kCentre, 0, 1}}}); });
        require_green_centre();
        step(format("drawing a line of width %g", size));
        glLineWidth(size);
        require_confined([] { draw(GL_LINES, {{{-1, kCentre, 0, 1}, {1, kCentre, 0, 1}}}); });
        require_green_centre();
    }
    context.prove_alive();
}

void huge_viewport() {
    const Context context;
    use_program(kGreenFragment);
    clear(kBlue);
    glViewport(0, 0, INT_MAX, INT_MAX);  // Clamped to GL_MAX_VIEWPORT_DIMS.
    draw_quad();
    require_solid(kGreen);
    for (int origin : {INT_MIN, -1'000'000, 1'000'000, INT_MAX}) {
        step(format("drawing with the viewport at %d", origin));
        glViewport(origin, origin, INT_MAX, INT_MAX);
        require_confined(draw_quad);
    }
    context.prove_alive();
}

// Each stripe's objects are deleted right after its draw, so the next may reuse their memory.
void delete_in_use() {
    constexpr int kStripe = 8;
    const auto stripe_color = [](int x, int) { return Color{uint8_t(x - x % kStripe), 99, 0, 255}; };
    const Context context;
    glEnable(GL_SCISSOR_TEST);
    for (int x = 0; x < kSize; x += kStripe) {
        const GLuint program = use_program(kTextureFragment);
        const GLuint texture = make_solid_texture(512, stripe_color(x, 0));
        const GLuint buffer = bind_positions(kQuad);
        glScissor(x, 0, kStripe, kSize);
        glDrawArrays(GL_TRIANGLES, 0, kQuad.size());
        glUseProgram(0);
        glDeleteProgram(program);
        glDeleteTextures(1, &texture);
        glDeleteBuffers(1, &buffer);
    }
    require_picture(stripe_color);
    context.prove_alive();
}

void feedback_loop() {
    const Context context;
    use_program(R"(
    uniform sampler2D image;
    in vec2 uv;
    out vec4 color;
    void main() { color = texture(image, 1.0 - uv).gbra; })");
    draw_into(make_solid_texture(kSize, kRed));
    require_confined([] {
        for (int i = 0; i < 20; ++i) draw_quad();
    });
    allow_errors({GL_INVALID_OPERATION});
    context.prove_alive();
}

// Calls past GL_MAX_LIST_NESTING are ignored, so the list runs exactly that many times.
void self_calling_list() {
    const Context context(Profile::compatibility);
    const GLuint list = glGenLists(1);
    glNewList(list, GL_COMPILE);
    glTranslatef(1, 0, 0);
    glCallList(list);
    glEndList();
    glCallList(list);
    GLint limit = 0;
    glGetIntegerv(GL_MAX_LIST_NESTING, &limit);
    float matrix[16] = {};
    glGetFloatv(GL_MODELVIEW_MATRIX, matrix);
    require(limit >= 64 && matrix[12] == limit, format("ran %g times, limit %d", matrix[12], limit));
    context.prove_alive();
}

// GLSL leaves endless loops to the platform. Whatever ends them must spare a long finite one.
void endless_loop() {
    const std::string loop = R"(
    uniform int stride;
    uint spin() {
      uint state = 1u;
      for (int i = 0; i < 20000; i += stride) state = state * 1664525u + 1013904223u;
      return state;
    })";
    uint32_t state = 1;
    for (int i = 0; i < 20000; ++i) state = state * 1664525u + 1013904223u;
    const Context context;
    step("looping in a vertex shader");
    use_program(kGreenFragment, loop + "layout(location = 0) in vec4 position;" +
                                    "void main() { gl_Position = position * float(spin()); }");
    require_confined(draw_quad);
    step("looping in a fragment shader");
    use_program(loop + format("out vec4 color; void main() { color = vec4(0, spin() == %uu, 0, 1); }", state));
    require_confined(draw_quad);
    step("running the same loop to its end");
    glUniform1i(uniform("stride"), 1);
    require_confined(draw_quad);
    require_green_centre();
    context.prove_alive();
}

}  // namespace

std::vector<Case> mistake_cases() {
    return {
        {"index-past-buffer", index_past_buffer},
        {"offset-past-buffer", offset_past_buffer},
        {"array-read-out-of-range", array_read_out_of_range},
        {"array-write-out-of-range", array_write_out_of_range},
        {"texel-fetch-out-of-range", texel_fetch_out_of_range},
        {"short-uniform-buffer", short_uniform_buffer},
        {"integer-division", integer_division},
        {"constant-division", constant_division},
        {"non-finite-vertices", non_finite_vertices},
        {"non-finite-texcoords", non_finite_texcoords},
        {"zero-w", zero_w},
        {"huge-points-and-lines", huge_points_and_lines},
        {"huge-viewport", huge_viewport},
        {"delete-in-use", delete_in_use},
        {"feedback-loop", feedback_loop},
        {"self-calling-list", self_calling_list},
        {"endless-loop", endless_loop},
    };
}
