#include "engine/geometry/splitter.h"

#include <algorithm>

#include "base/memory.h"
#include "engine/geometry/primitives.h"
#include "stages/geometry.h"

namespace rastrum::engine {
namespace {

using stages::kShadedPrimitives;

// Which row of Assembly::corners a geometry shader sees as its vertex i. GL 4.6 core §11.3.1.
int row_of_input(const Draw& draw, int i) {
    const int corners = corners_of(draw.topology);
    if (vertices_of(draw.topology) == corners) return (first_corner(draw) + i) % corners;
    return corners == 2 ? std::array{2, 0, 1, 3}[i] : (first_corner(draw) + i / 2) % 3 + i % 2 * 3;
}

// Adds the primitive that ends at `vertex`, which is at `place` in its strip, with the strip's winding.
void add_primitive(std::vector<uint32_t>& indices, int corners, uint32_t vertex, uint32_t place, bool first_provokes) {
    for (int i = corners - 1; i >= 0; --i) indices.push_back(vertex - i);
    if (corners == 3 && place % 2 == 1) std::swap(indices.end()[-2], indices.end()[first_provokes ? -1 : -3]);
}

}  // namespace

void DrawSplitter::split(const Draw& draw, uint32_t instance, uint32_t first, uint32_t count, Take take) {
    Draw one = draw;
    one.first_instance += instance;
    const uint32_t most = draw.geometry ? kShadedPrimitives : stages::kBatchPrimitives;
    for (uint32_t done = 0, some; done < count && draw.goes_on(); done += some) {
        some = std::min(most, count - done);
        if (!draw.geometry) {
            take(one, first + done, some);
            continue;
        }
        run_geometry_shader(one, first + done, some);
        if (draw.goes_on()) take_emitted(one, some, take);
    }
}

void DrawSplitter::run_geometry_shader(const Draw& draw, uint32_t first, uint32_t count) {
    const GeometryStage& stage = *draw.geometry;
    if (!assembly_) assembly_ = std::make_unique<Assembly>();
    Assembly& assembly = *assembly_;
    assembly.assemble(draw, first, count);
    inputs_.resize(round_up(assembly.vertex_count, ir::kLaneGroup) * stage.input_bytes / sizeof(uint32_t));
    if (stage.inputs) run_vertex_kernel(*stage.inputs, draw, assembly.ids, assembly.vertex_count, inputs_.data());

    emitted_.resize(size_t{kShadedPrimitives} * stage.max_vertices * stage.emitted.vertex_bytes() / sizeof(uint32_t));
    stages::GeometryArguments arguments{
        draw.resources_of(Stage::geometry), inputs_.data(), {}, input_ids_.data(), emitted_.data(), counts_.data()};
    for (int i = 0; i < vertices_of(draw.topology); ++i) {
        uint32_t* row = assembly.corners[row_of_input(draw, i)].data();
        std::fill(row + count, row + round_up(count, ir::kLaneGroup), row[0]);
        arguments.corners[i] = row;
    }
    for (uint32_t i = 0; i < kShadedPrimitives; ++i) input_ids_[i] = primitive_id(draw, first + (i < count ? i : 0));
    draw.run_shader(*stage.kernel, &arguments, count);
}

void DrawSplitter::take_emitted(const Draw& draw, uint32_t count, Take take) {
    const GeometryStage& stage = *draw.geometry;
    const int corners = stage.output_corners;
    Draw emitted = draw;
    emitted.geometry = nullptr;
    emitted.topology = std::array{Topology::points, Topology::lines, Topology::triangles}[corners - 1];
    emitted.index_bytes = sizeof(uint32_t);
    emitted.first = 0;
    emitted.resources[size_t(Stage::vertex)].uniforms = reinterpret_cast<const std::byte*>(emitted_.data());
    indices_.clear();
    emitted_ids_.clear();
    const auto hand_over = [&] {
        emitted.indices = reinterpret_cast<const std::byte*>(indices_.data());
        emitted.vertices = uint32_t(indices_.size());
        emitted.primitive_ids = emitted_ids_.data();
        emitted.primitives = uint32_t(emitted_ids_.size());
        if (emitted.primitives != 0) take(emitted, 0, emitted.primitives);
        indices_.clear();
        emitted_ids_.clear();
    };

    const uint32_t* words = emitted_.data() + stage.emitted.index_of(stages::kPrimitiveSlot, 0);
    const uint32_t stride = stage.emitted.vertex_bytes() / sizeof(uint32_t);
    for (uint32_t primitive = 0; primitive < count; ++primitive) {
        for (uint32_t i = 0, place = 0; i < counts_[primitive]; ++i, ++place) {
            const uint32_t vertex = primitive * stage.max_vertices + i;
            if (words[vertex * stride + stages::kStartsStripComponent] != 0) place = 0;
            if (place + 1 < uint32_t(corners)) continue;
            const uint32_t* provoking = words + (draw.first_vertex_provokes ? vertex + 1 - corners : vertex) * stride;
            if (provoking[stages::kLayerComponent] != emitted.layer || emitted_ids_.size() == stages::kBatchPrimitives)
                hand_over();
            emitted.layer = provoking[stages::kLayerComponent];
            emitted_ids_.push_back(provoking[stages::kPrimitiveIdComponent]);
            add_primitive(indices_, corners, vertex, place, draw.first_vertex_provokes);
        }
    }
    hand_over();
}

}  // namespace rastrum::engine
