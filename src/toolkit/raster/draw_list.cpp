#include "toolkit/raster/draw_list.h"

#include <glm/gtc/matrix_access.hpp>

namespace rastrum::raster {
namespace {

constexpr size_t kFewestInstanced = 16;
constexpr GLuint kFirstPlacementAttribute = 6;

}  // namespace

DrawList::DrawList(const Items& items) {
    for (const Item* item : items) {
        if (batches_.empty() || batches_.back().item->group != item->group) batches_.push_back({item});
        batches_.back().placements.push_back(placement_of(*item));
    }
    for (Batch& batch : batches_)
        if (batch.placements.size() >= kFewestInstanced)
            batch.buffer.emplace(std::as_bytes(std::span(batch.placements)));
}

DrawList::Placement DrawList::placement_of(const Item& item) {
    const Mat4& transform = item.instance->transform;
    Mat3 normals = glm::transpose(glm::inverse(Mat3(transform)));
    normals /= std::max({glm::length(normals[0]), glm::length(normals[1]), glm::length(normals[2])});
    return {glm::row(transform, 0),
            glm::row(transform, 1),
            glm::row(transform, 2),
            Float4(normals[0], item.number),
            Float4(normals[1], item.instance->point_size),
            Float4(normals[2], item.is_mirrored() ? -1 : 1)};
}

bool DrawList::share_a_program(const Batch& a, const Batch& b) {
    return a.item->material == b.item->material && a.item->has_triangles() && !a.item->transmits() &&
           a.item->capture == Capture::none && b.item->capture == Capture::none &&
           a.buffer.has_value() == b.buffer.has_value() &&
           a.item->buffers->defines().text() == b.item->buffers->defines().text();
}

void DrawList::draw(bool reverses_winding, Prepare prepare, Parts parts) const {
    Program* program = nullptr;
    for (const Batch& batch : batches_) {
        const Item& item = *batch.item;
        if (!program || !share_a_program(*(&batch - 1), batch))
            program = &prepare(item, Defines(item.buffers->defines()).flag("INSTANCED", batch.buffer.has_value()));
        gl->FrontFace(reverses_winding != item.is_mirrored() ? GL_CW : GL_CCW);
        draw_batch(batch, *program, parts);
    }
}

void DrawList::draw_batch(const Batch& batch, Program& program, Parts parts) {
    const Item& item = *batch.item;
    const auto draw = [&](int instances) {
        if (parts == Parts::edges) return item.buffers->draw_edges(item.mesh(), instances);
        item.buffers->draw(item.level, instances);
    };
    item.buffers->bind();
    if (!batch.buffer) {
        for (const Placement& placement : batch.placements) {
            program.set("u_instance", placement);
            draw(1);
        }
        return;
    }
    gl->BindBuffer(GL_ARRAY_BUFFER, batch.buffer->name());
    for (GLuint part = 0; part < Placement().size(); ++part) {
        const GLuint location = kFirstPlacementAttribute + part;
        gl->VertexAttribPointer(location, 4, GL_FLOAT, GL_FALSE, sizeof(Placement),
                                reinterpret_cast<const void*>(part * sizeof(Float4)));
        gl->VertexAttribDivisor(location, 1);
        gl->EnableVertexAttribArray(location);
    }
    draw(int(batch.placements.size()));
    for (GLuint part = 0; part < Placement().size(); ++part)
        gl->DisableVertexAttribArray(kFirstPlacementAttribute + part);
}

}  // namespace rastrum::raster
