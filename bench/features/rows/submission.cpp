// The ways that vertices reach a driver. The triangles are tiny, so that filling them is the least of the work.
#include <cstring>
#include <span>

#include "features/scene.h"

namespace features {
namespace {

constexpr int kBatch = 96;  // Vertices in each draw of the rows that stream.

Mesh fine_mesh(const Job& job) {
    enable_lighting();
    return grid(job, 2, 2, job.count(60'000));
}

void emit_floats(const Vertex& vertex) {
    glColor4ubv(vertex.color.data());
    glNormal3fv(vertex.normal.data());
    glVertex3fv(vertex.position.data());
}

void emit_doubles(const Vertex& vertex) {
    glColor3d(vertex.color[0] / 255.0, vertex.color[1] / 255.0, vertex.color[2] / 255.0);
    glNormal3d(vertex.normal[0], vertex.normal[1], vertex.normal[2]);
    glVertex3d(vertex.position[0], vertex.position[1], vertex.position[2]);
}

void send_triangles(const Mesh& mesh, void (*emit)(const Vertex&)) {
    glBegin(GL_TRIANGLES);
    for (const GLuint index : mesh.indices) emit(mesh.vertices[index]);
    glEnd();
}

Work immediate_triangles(const Job& job, void (*emit)(const Vertex&)) {
    return cleared([emit, mesh = fine_mesh(job)] { send_triangles(mesh, emit); });
}

Work immediate_quads(const Job& job) {
    return cleared([mesh = fine_mesh(job)] {
        for (size_t cell = 0; cell < mesh.indices.size(); cell += 6) {
            glBegin(GL_QUADS);
            for (const int corner : {0, 1, 2, 5}) emit_floats(mesh.vertices[mesh.indices[cell + corner]]);
            glEnd();
        }
    });
}

Work immediate_strips(const Job& job) {
    return cleared([mesh = fine_mesh(job)] {
        const size_t stride = mesh.columns + 1;
        for (size_t row = 0; row + stride < mesh.vertices.size(); row += stride) {
            glBegin(GL_TRIANGLE_STRIP);
            for (size_t i = row; i < row + stride; ++i) {
                emit_floats(mesh.vertices[i + stride]);
                emit_floats(mesh.vertices[i]);
            }
            glEnd();
        }
    });
}

void compile_list(const Mesh& mesh) {
    glNewList(1, GL_COMPILE);
    send_triangles(mesh, emit_floats);
    glEndList();
}

Work list_call(const Job& job) {
    compile_list(fine_mesh(job));
    return cleared([] { glCallList(1); });
}

Work list_compile(const Job& job) {
    return cleared([mesh = fine_mesh(job)] {
        compile_list(mesh);
        glCallList(1);
    });
}

Mesh patch(const Job& job) { return grid({6, 4, job.load, job.surface}, 2, 2); }

Work many_lists(const Job& job) {
    enable_lighting();
    compile_list(patch(job));
    return cleared([&job] {
        for (int i = 0; i < job.count(5'000); ++i) {
            const auto [x, y] = scattered(job, i);
            glPushMatrix();
            glTranslatef(x, y, 0);
            glRotatef(i, 0, 0, 1);
            glCallList(1);
            glPopMatrix();
        }
    });
}

Work client_arrays(const Job& job) {
    return cleared([mesh = fine_mesh(job).unrolled()] {
        point_at(mesh.vertices.data());
        glDrawArrays(GL_TRIANGLES, 0, mesh.vertices.size());
    });
}

Work client_elements(const Job& job, size_t batch) {
    return cleared([batch, mesh = fine_mesh(job)] {
        point_at(mesh.vertices.data());
        for (size_t first = 0; first < mesh.indices.size(); first += batch) {
            glDrawElements(GL_TRIANGLES, std::min(batch, mesh.indices.size() - first), GL_UNSIGNED_INT,
                           &mesh.indices[first]);
        }
    });
}

/// Puts a batch in the bound buffer, given where it is in the mesh, and returns where it is in the buffer.
using Stream = int (*)(std::span<const Vertex> batch, int first);

int replace_buffer(std::span<const Vertex> batch, int) {
    glBufferData(GL_ARRAY_BUFFER, batch.size_bytes(), batch.data(), GL_STREAM_DRAW);
    return 0;
}

int overwrite_buffer(std::span<const Vertex> batch, int) {
    glBufferSubData(GL_ARRAY_BUFFER, 0, batch.size_bytes(), batch.data());
    return 0;
}

int append_by_mapping(std::span<const Vertex> batch, int first) {
    const GLbitfield access = GL_MAP_WRITE_BIT | (first ? GL_MAP_UNSYNCHRONIZED_BIT : GL_MAP_INVALIDATE_BUFFER_BIT);
    std::memcpy(glMapBufferRange(GL_ARRAY_BUFFER, first * sizeof(Vertex), batch.size_bytes(), access), batch.data(),
                batch.size_bytes());
    glUnmapBuffer(GL_ARRAY_BUFFER);
    return first;
}

Work streamed(const Job& job, Stream stream) {
    const Mesh mesh = fine_mesh(job).unrolled();
    store(mesh);
    return cleared([=] {
        for (size_t first = 0; first + kBatch <= mesh.vertices.size(); first += kBatch) {
            glDrawArrays(GL_TRIANGLES, stream(std::span(mesh.vertices).subspan(first, kBatch), first), kBatch);
        }
    });
}

Work instanced(const Job& job, const Mesh& mesh, int instances) {
    store(mesh);
    std::vector<std::array<float, 2>> places(job.count(instances));
    for (size_t i = 0; i < places.size(); ++i) places[i] = scattered(job, i);
    new_buffer(GL_ARRAY_BUFFER, places.size() * sizeof places[0], places.data());
    glVertexAttribPointer(7, 2, GL_FLOAT, GL_FALSE, 0, nullptr);
    glVertexAttribDivisor(7, 1);
    glEnableVertexAttribArray(7);
    use_program({"void main() { gl_FragColor = tint; }", R"(
        layout(location = 7) in vec2 place; out vec4 tint;
        void main() { gl_Position = gl_ModelViewProjectionMatrix * (gl_Vertex + vec4(place, 0, 0)); tint = gl_Color; })"});
    return cleared([indices = mesh.indices.size(), count = places.size()] {
        glDrawElementsInstanced(GL_TRIANGLES, indices, GL_UNSIGNED_INT, nullptr, count);
    });
}

Work instanced_squares(const Job& job, int side, int instances) {
    return instanced(job, grid({side, side, job.load, job.surface}, 2, 2), instances);
}

}  // namespace

Rows submission_rows() {
    return {
        {"immediate-triangles", with(immediate_triangles, emit_floats), kEveryDoor},
        {"immediate-doubles", with(immediate_triangles, emit_doubles)},
        {"immediate-quads", immediate_quads},
        {"immediate-strips", immediate_strips},
        {"list-large", list_call},
        {"list-many", many_lists},
        {"list-compile", list_compile},
        {"client-arrays", client_arrays},
        {"client-elements", with(client_elements, size_t{3} << 20)},
        {"client-elements-batches", with(client_elements, size_t{kBatch})},
        {"buffer-data", with(streamed, replace_buffer)},
        {"buffer-sub-data", with(streamed, overwrite_buffer)},
        {"buffer-map", with(streamed, append_by_mapping)},
        {"instanced-quads", with(instanced_squares, 2, 30'000)},
        {"instanced-meshes", with(instanced_squares, 20, 500)},
    };
}

}  // namespace features
