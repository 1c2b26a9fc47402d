// Makes meshes of an OBJ file's statements: a node for each object or group, and a part for each of its materials.
#include "toolkit/model/formats/mtl.h"
#include "toolkit/model/formats/obj_text.h"
#include "toolkit/model/input/paths.h"
#include "toolkit/model/positions.h"
#include "toolkit/model/vertices.h"

namespace rastrum::model {
namespace {

// A smoothing group is meant to be smooth all over, but one that is given to a whole box should not melt it.
constexpr double kSmoothGroupAngle = radians(80);

struct ObjPartKey {
    int node = 0, material = kNone;
    Topology topology = Topology::triangles;
    std::optional<bool> smooth;

    bool operator<(const ObjPartKey& other) const {
        return std::tie(node, material, topology, smooth) <
               std::tie(other.node, other.material, other.topology, other.smooth);
    }
};

using ObjRuns = std::vector<std::span<const ObjCorner>>;

// Gives one number to each set of equal corners. Those with one position form a list, newest first.
class CornerNumbers {
public:
    explicit CornerNumbers(size_t position_count) : newest_(position_count + 1) {}

    // Gives each corner's number, and the distinct corners.
    std::pair<Array<uint32_t>, Array<ObjCorner>> number(const ObjRuns& runs) const {
        const size_t total = starts_of(runs, [](const auto& run) { return run.size(); }).back();
        check_mesh_size(0, total / 3);
        const Array<uint32_t> indices(total), older(total);
        Array<ObjCorner> distinct(total);
        uint32_t count = 0, *index = indices.values().data();
        for (const std::span<const ObjCorner> run : runs) {
            for (const ObjCorner& corner : run) {
                uint32_t found = find(corner, distinct, older);
                if (found == 0) {
                    distinct[count] = corner;
                    older[count] = newest_[corner.position];
                    newest_[corner.position] = found = ++count;
                }
                *index++ = found - 1;
            }
        }
        distinct.keep_first(count);
        for (const ObjCorner& corner : distinct.values()) newest_[corner.position] = 0;
        return {indices, distinct};
    }

private:
    // A cone's tip may have any number of normals. Missing an old one costs only a vertex.
    static constexpr int kLongestSearch = 16;

    uint32_t find(const ObjCorner& corner, const Array<ObjCorner>& distinct, const Array<uint32_t>& older) const {
        uint32_t number = newest_[corner.position];
        for (int step = 0; number != 0 && step < kLongestSearch; ++step, number = older[number - 1])
            if (distinct[number - 1].uv == corner.uv && distinct[number - 1].normal == corner.normal) return number;
        return 0;
    }

    Array<uint32_t> newest_;  // from 1, or 0
};

// Files give them from 0 to 1 or from 0 to 255. A vertex with none is clear.
Array<Rgba8> obj_colors(const Array<Float3>& written) {
    const Vec3 most = finite_bounds<Float3>(written.values()).max;
    const double scale = std::max({most.r, most.g, most.b}) >= 2 ? 1 : 255;
    return generate(written.size(), [&](size_t i) {
        const Vec3 color = Vec3(written[i]) * scale;
        return color.r < 0 ? Rgba8{} : Rgba8{to_byte(color.r), to_byte(color.g), to_byte(color.b), 255};
    });
}

class ObjReader {
public:
    explicit ObjReader(const Source& file)
        : obj_(read_obj_text(file.as_text())),
          positions_(pack_positions(std::exchange(obj_.positions, {}).values())),
          colors_(obj_colors(std::exchange(obj_.colors, {}))),
          numbers_(positions_.values.size()),
          library_(model_, file.name()),
          file_stem_(stem_of(file.name())) {}

    Model read() {
        for_each_task(obj_.pieces.size(), [&](size_t i) {
            mend_fans<ObjCorner>(obj_.pieces[i].corners, obj_.pieces[i].fans,
                                 [&](const ObjCorner& corner) { return positions_.values[corner.position - 1]; });
        });
        for (const ObjPiece& piece : obj_.pieces)
            for (const std::string& names : piece.libraries) library_.read(names);
        const std::map<ObjPartKey, ObjRuns> parts = group_runs();
        for (const auto& [key, runs] : parts) add_part(key, runs);
        if (parts.empty()) add_point_cloud();
        warn_of_doubts(parts.empty());
        return std::move(model_);
    }

private:
    std::map<ObjPartKey, ObjRuns> group_runs() {
        std::map<ObjPartKey, ObjRuns> parts;
        std::string object, group, material;
        std::optional<bool> smooth;
        for (const ObjPiece& piece : obj_.pieces) {
            for (const ObjRun& run : piece.runs) {
                if (run.object) std::tie(object, group) = std::pair(*run.object, "");
                if (run.group) group = *run.group;
                if (run.material) material = *run.material;
                if (run.smooth && obj_.normals.empty()) smooth = run.smooth;
                if (run.count == 0) continue;
                const ObjPartKey key{node_for(object, group), library_.use(material), run.topology, smooth};
                parts[key].push_back(std::span(piece.corners).subspan(run.first, run.count));
            }
        }
        return parts;
    }

    int node_for(const std::string& object, const std::string& group) {
        const auto [entry, is_new] = nodes_.try_emplace({object, group});
        const std::string& name = !group.empty() ? group : !object.empty() ? object : file_stem_;
        if (is_new) entry->second = model_.scene.add(Node{name, kNone, positions_.packing.placement()});
        return entry->second;
    }

    void add_part(const ObjPartKey& key, const ObjRuns& runs) {
        const auto [indices, corners] = numbers_.number(runs);
        PackedMesh mesh = gather(corners.values());
        mesh.topology = key.topology;
        if (key.topology != Topology::points) mesh.indices = indices;
        if (key.smooth) mesh.crease_angle = *key.smooth ? kSmoothGroupAngle : 0;
        model_.scene.nodes[key.node].parts.push_back({share(std::move(mesh)), key.material});
    }

    PackedMesh gather(std::span<const ObjCorner> corners) const {
        const auto any = [&](auto test) { return std::any_of(corners.begin(), corners.end(), test); };
        const auto attribute = [&](const auto& values, uint32_t ObjCorner::*index) {
            using Value = std::remove_cvref_t<decltype(values[0])>;
            if (values.empty() || !any([&](const ObjCorner& c) { return c.*index != 0; })) return Array<Value>();
            return generate(corners.size(), [&](size_t i) {
                return corners[i].*index == 0 ? Value(0) : values[corners[i].*index - 1];
            });
        };
        PackedMesh mesh{.positions = attribute(positions_.values, &ObjCorner::position),
                        .normals = attribute(obj_.normals, &ObjCorner::normal),
                        .uvs = {attribute(obj_.uvs, &ObjCorner::uv)}};
        for (size_t i = 0; i < corners.size(); ++i)
            if (std::isnan(mesh.positions[i].x)) reject_position(corners[i].position);
        if (!colors_.empty() && any([&](const ObjCorner& corner) { return colors_[corner.position - 1].a != 0; }))
            mesh.colors =
                generate(corners.size(), [&](size_t i) { return or_white(colors_[corners[i].position - 1]); });
        return mesh;
    }

    static Rgba8 or_white(Rgba8 color) { return color.a != 0 ? color : Rgba8{255, 255, 255, 255}; }

    // With no faces, the normals belong to the vertices in order.
    void add_point_cloud() {
        PackedMesh mesh{.topology = Topology::points, .positions = positions_.values};
        if (obj_.normals.size() == mesh.positions.size()) mesh.normals = obj_.normals;
        mesh.colors = generate(colors_.size(), [&](size_t i) { return or_white(colors_[i]); });
        model_.scene.nodes[node_for({}, {})].parts.push_back({share(std::move(mesh))});
    }

    void reject_position(uint32_t position) const {
        for (const ObjPiece& piece : obj_.pieces)
            for (const ObjDoubt& doubt : piece.lost_positions)
                if (doubt.position == position) piece.text.reject_at(doubt.offset, doubt.cause);
    }

    // Of the first of each kind.
    void warn_of_doubts(bool is_point_cloud) {
        const auto warn = [&](const ObjPiece& piece, const ObjDoubt& doubt, const char* comment) {
            model_.warnings.push_back("line " + std::to_string(piece.text.line_at(doubt.offset)) + ": " + doubt.cause +
                                      comment);
            return true;
        };
        bool said_lost = false, said_unknown = false;
        for (const ObjPiece& piece : obj_.pieces) {
            if (!said_lost && !piece.lost_positions.empty())
                said_lost =
                    warn(piece, piece.lost_positions[0], is_point_cloud ? "" : ", in a vertex that nothing uses");
            if (!said_unknown && piece.unknown_statement) said_unknown = warn(piece, *piece.unknown_statement, "");
        }
        if (is_point_cloud && !obj_.uvs.empty())
            model_.warnings.emplace_back("it has texture coordinates but no faces, so it may be cut short");
    }

    Model model_;
    ObjText obj_;
    PackedPositions positions_;
    Array<Rgba8> colors_;
    CornerNumbers numbers_;
    MaterialLibrary library_;
    std::string file_stem_;
    std::map<std::pair<std::string, std::string>, int> nodes_;
};

}  // namespace

Model read_obj(const Source& file) { return ObjReader(file).read(); }

}  // namespace rastrum::model
