// What PLY's elements mean: vertices, and the faces, strips and edges between them.
#include "base/text.h"
#include "toolkit/model/formats/ply_rows.h"
#include "toolkit/model/formats/polygons.h"
#include "toolkit/model/input/paths.h"
#include "toolkit/model/model.h"
#include "toolkit/model/positions.h"
#include "toolkit/model/vertices.h"
#include "toolkit/support/check.h"

namespace rastrum::model {
namespace {

// What a property with one value can mean.
enum PlySlot { kX, kY, kZ, kNx, kNy, kNz, kU, kV, kRed, kGreen, kBlue, kFrom, kTo, kTexture, kUnused, kSlotCount };

PlySlot ply_slot(std::string_view name) {
    constexpr std::array<std::string_view, kUnused> kNames{"x",
                                                           "y",
                                                           "z",
                                                           "nx,normal_x",
                                                           "ny,normal_y",
                                                           "nz,normal_z",
                                                           "s,u,texture_s,texture_u",
                                                           "t,v,texture_t,texture_v",
                                                           "red,r,diffuse_red,f_dc_0",
                                                           "green,g,diffuse_green,f_dc_1",
                                                           "blue,b,diffuse_blue,f_dc_2",
                                                           "vertex1",
                                                           "vertex2",
                                                           "texnumber"};
    return PlySlot(std::find_if(kNames.begin(), kNames.end(), [&](auto names) { return lists(names, name); }) -
                   kNames.begin());
}

// An element's properties by their meaning.
class PlyLayout {
public:
    using Row = std::array<double, kSlotCount>;

    explicit PlyLayout(const PlyElement& element) : element_(element) {
        for (const PlyProperty& property : element.properties) {
            PlySlot slot = property.is_list ? kUnused : ply_slot(property.name);
            if (has(slot)) slot = kUnused;
            slots_.push_back(slot);
            found_[slot] = &property;
        }
        if (has_color()) choose_color_scale(*found_[kRed]);
    }

    bool has(PlySlot slot) const { return found_[slot] != nullptr; }
    bool has_color() const { return has(kRed) && has(kGreen) && has(kBlue); }
    bool is_float(PlySlot slot) const { return found_[slot]->type == PlyType::float32; }
    const PlyProperty* list(std::string_view names) const {
        for (const PlyProperty& property : element_.properties)
            if (property.is_list && lists(names, property.name)) return &property;
        return nullptr;
    }

    // `read_list(property)` must take the list's length and values.
    template <class Values, class ReadList>
    void read(Values& values, Row& row, const ReadList& read_list) const {
        const PlySlot* slot = slots_.data();
        for (const PlyProperty& property : element_.properties) {
            if (property.is_list)
                read_list(property);
            else
                row[*slot] = values.next(property.type);
            ++slot;
        }
    }
    template <class Values>
    void read(Values& values, Row& row) const {
        read(values, row, [&](const PlyProperty& list) { skip_list(values, list); });
    }

    Rgba8 color(const Row& row) const {
        const auto part = [&](PlySlot slot) { return to_byte(row[slot] * color_scale_ + color_offset_); };
        return {part(kRed), part(kGreen), part(kBlue), 255};
    }

private:
    void choose_color_scale(const PlyProperty& red) {
        if (red.type >= PlyType::float32) color_scale_ = 255;
        if (red.type == PlyType::uint16) color_scale_ = 1.0 / 257;
        // A Gaussian splat's colour is a half, plus this factor of the constant spherical harmonic.
        if (red.name == "f_dc_0") std::tie(color_scale_, color_offset_) = std::pair(255 * 0.28209479177387814, 127.5);
    }

    const PlyElement& element_;
    std::vector<PlySlot> slots_;
    std::array<const PlyProperty*, kSlotCount> found_{};
    double color_scale_ = 1, color_offset_ = 0;
};

PackedMesh read_ply_vertices(PlyEncoding encoding, const PlyElement& element, Placement& placement) {
    const PlyLayout layout(element);
    if (!layout.has(kX) || !layout.has(kY)) detail::fail({"its vertices have no x and y"});
    check_mesh_size(element.count, 0);
    // Text has the precision of its digits, whatever type it declares.
    const bool is_single = encoding != PlyEncoding::ascii && layout.is_float(kX);
    const auto count_if = [&](bool wanted) { return wanted ? element.count : 0; };
    const Array<Vec3> precise(count_if(!is_single));
    const Array<Float3> positions(count_if(is_single)), normals(count_if(layout.has(kNx)));
    const Array<Float2> uvs(count_if(layout.has(kU) && layout.has(kV)));
    const Array<Rgba8> colors(count_if(layout.has_color()));
    for_each_task(element.blocks.size(), [&](size_t block) {
        PlyLayout::Row row{};
        for_each_row(encoding, element.blocks[block], [&](auto& values, size_t i) {
            layout.read(values, row);
            if (is_single) positions[i] = {row[kX], row[kY], row[kZ]};
            if (!is_single) precise[i] = {row[kX], row[kY], row[kZ]};
            if (!normals.empty()) normals[i] = {row[kNx], row[kNy], row[kNz]};
            if (!uvs.empty()) uvs[i] = {row[kU], 1 - row[kV]};
            if (!colors.empty()) colors[i] = layout.color(row);
        });
    });
    const PackedPositions packed = is_single ? PackedPositions{{}, positions} : pack_positions(precise.values());
    placement = packed.packing.placement();
    return {
        .topology = Topology::points, .positions = packed.values, .normals = normals, .uvs = {uvs}, .colors = colors};
}

template <class Values>
uint32_t checked_vertex(double index, size_t vertex_count, const Values& values) {
    if (!(index >= 0 && index < double(int64_t(vertex_count))))
        values.reject("the index " + detail::to_text(index) + " is out of range: there are " +
                      std::to_string(vertex_count) + " vertices");
    return uint32_t(index);
}

// A corner of a face that has attributes of its own.
struct PaintedCorner {
    uint32_t vertex = 0, texture = 0;
    Float2 uv{0};
    Rgba8 color;
};

uint32_t vertex_of(uint32_t corner) { return corner; }
uint32_t vertex_of(const PaintedCorner& corner) { return corner.vertex; }

// The corners of all triangles. `Corner` is a vertex's index or a PaintedCorner.
template <class Corner>
Array<Corner> read_ply_faces(PlyEncoding encoding, const PlyElement& element, const SharedArray<Float3>& positions) {
    struct Block {
        std::vector<Corner> corners;
    };
    const PlyLayout layout(element);
    const PlyProperty *const indices = layout.list("vertex_indices,vertex_index"), *const uvs = layout.list("texcoord");
    if (!indices) detail::fail({"its faces have no list named vertex_indices"});
    check_mesh_size(0, element.count);
    std::vector<Block> blocks(element.blocks.size());
    for_each_task(blocks.size(), [&](size_t block) {
        std::vector<Corner> corners, polygon;
        std::vector<Fan> fans;
        std::vector<float> coordinates;
        PlyLayout::Row row{};
        corners.reserve(3 * element.blocks[block].count);
        for_each_row(encoding, element.blocks[block], [&](auto& values, size_t /*row*/) {
            polygon.clear();
            coordinates.clear();
            layout.read(values, row, [&](const PlyProperty& list) {
                for (size_t left = list_length(values, list); left > 0; --left) {
                    const double value = values.next(list.type);
                    if (&list == indices) polygon.push_back({checked_vertex(value, positions.size(), values)});
                    if (&list == uvs) coordinates.push_back(float(value));
                }
            });
            if constexpr (std::is_same_v<Corner, PaintedCorner>) {
                coordinates.resize(2 * polygon.size());
                for (size_t i = 0; i < polygon.size(); ++i)
                    polygon[i] = {polygon[i].vertex,
                                  to_byte(row[kTexture]),
                                  {coordinates[2 * i], 1 - coordinates[2 * i + 1]},
                                  layout.color(row)};
            }
            add_fan<Corner>(polygon, corners, fans);
        });
        mend_fans<Corner>(corners, fans, [&](const Corner& corner) { return positions[vertex_of(corner)]; });
        blocks[block].corners = std::move(corners);
    });
    return join(blocks, &Block::corners);
}

// An index of -1 starts a new strip.
std::vector<uint32_t> read_ply_strips(PlyEncoding encoding, const PlyElement& element, size_t vertex_count) {
    const PlyLayout layout(element);
    PlyLayout::Row row{};
    std::vector<uint32_t> indices, strip;
    for (const PlyBlock& block : element.blocks) {
        for_each_row(encoding, block, [&](auto& values, size_t /*row*/) {
            layout.read(values, row, [&](const PlyProperty& list) {
                strip.clear();
                for (size_t left = list_length(values, list); left > 0; --left) {
                    const double index = values.next(list.type);
                    index == -1 ? strip.clear() : strip.push_back(checked_vertex(index, vertex_count, values));
                    if (const size_t n = strip.size(); n >= 3)
                        indices.insert(indices.end(), {strip[n - 2 - n % 2], strip[n - 3 + n % 2], strip[n - 1]});
                }
            });
        });
    }
    return indices;
}

std::vector<uint32_t> read_ply_edges(PlyEncoding encoding, const PlyElement& element, size_t vertex_count) {
    const PlyLayout layout(element);
    if (!layout.has(kFrom) || !layout.has(kTo)) detail::fail({"its edges have no vertex1 and vertex2"});
    PlyLayout::Row row{};
    std::vector<uint32_t> indices;
    for (const PlyBlock& block : element.blocks) {
        for_each_row(encoding, block, [&](auto& values, size_t /*row*/) {
            layout.read(values, row);
            for (const PlySlot end : {kFrom, kTo}) indices.push_back(checked_vertex(row[end], vertex_count, values));
        });
    }
    return indices;
}

class PlyReader {
public:
    explicit PlyReader(const Source& file) : ply_(file), node_{stem_of(file.name())} {
        for (const std::string& name : ply_.texture_files) {
            const TexturePtr texture = model_.picture_in_file(file.name(), name);
            materials_.push_back(
                texture ? model_.scene.add(Material{.name = to_utf8(name), .color = Float4(1), .color_map = {texture}})
                        : kNone);
        }
    }

    Model read() {
        for (const PlyElement& element : ply_.elements)
            if (element.name == "vertex") vertices_ = read_ply_vertices(ply_.encoding, element, node_.placement);
        for (const PlyElement& element : ply_.elements)
            if (element.count > 0) add_primitives(element);
        if (node_.parts.empty()) add_part(vertices_, Topology::points, {});
        if (ply_.has_surplus) model_.warnings.emplace_back("what follows the elements that it declares is ignored");
        model_.scene.add(std::move(node_));
        return std::move(model_);
    }

private:
    void add_primitives(const PlyElement& element) {
        const size_t count = vertices_.positions.size();
        if (element.name == "face") add_faces(element);
        if (element.name == "edge") add_part(vertices_, Topology::lines, read_ply_edges(ply_.encoding, element, count));
        if (element.name == "tristrips")
            add_part(vertices_, Topology::triangles, read_ply_strips(ply_.encoding, element, count));
    }

    void add_faces(const PlyElement& element) {
        if (!element.plain_triangles.empty()) return add_part(vertices_, Topology::triangles, element.plain_triangles);
        const PlyLayout layout(element);
        const bool has_uvs = layout.list("texcoord") != nullptr;
        const bool has_colors = layout.has_color() && vertices_.colors.empty();
        if (!has_uvs && !has_colors)
            return add_part(vertices_, Topology::triangles,
                            read_ply_faces<uint32_t>(ply_.encoding, element, vertices_.positions));
        const Array<PaintedCorner> all = read_ply_faces<PaintedCorner>(ply_.encoding, element, vertices_.positions);
        std::map<uint32_t, std::vector<PaintedCorner>> by_texture;
        for (const PaintedCorner& corner : all.values()) by_texture[corner.texture].push_back(corner);
        for (const auto& entry : by_texture) {
            const std::vector<PaintedCorner>& corners = entry.second;
            const size_t count = corners.size();
            PackedMesh mesh =
                pick_vertices(vertices_, generate(count, [&](size_t i) { return corners[i].vertex; }).values());
            if (has_uvs) mesh.uvs[0] = generate(count, [&](size_t i) { return corners[i].uv; });
            if (has_colors) mesh.colors = generate(count, [&](size_t i) { return corners[i].color; });
            add_part(mesh, Topology::triangles, counting(count), entry.first);
        }
    }

    void add_part(PackedMesh mesh, Topology topology, SharedArray<uint32_t> indices, size_t texture = 0) {
        mesh.topology = topology;
        mesh.indices = std::move(indices);
        const int material = texture < materials_.size() && !mesh.uvs[0].empty() ? materials_[texture] : kNone;
        // A scan's vertex colours show what its texture does, and would darken it.
        if (material != kNone) mesh.colors = {};
        node_.parts.push_back({share(std::move(mesh)), material});
    }

    PlyFile ply_;
    Model model_;
    Node node_;
    PackedMesh vertices_;
    std::vector<int> materials_;  // for each texture file
};

}  // namespace

Model read_ply(const Source& file) { return PlyReader(file).read(); }

}  // namespace rastrum::model
