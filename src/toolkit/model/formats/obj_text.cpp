#include "toolkit/model/formats/obj_text.h"

#include <numeric>

#include "base/text.h"
#include "toolkit/model/input/paths.h"
#include "toolkit/model/input/scanner.h"
#include "toolkit/model/model.h"

namespace rastrum::model {
namespace {

struct ObjCounts {
    size_t positions = 0, uvs = 0, normals = 0, faces = 0;

    ObjCounts operator+(const ObjCounts& other) const {
        return {positions + other.positions, uvs + other.uvs, normals + other.normals, faces + other.faces};
    }
};

ObjCounts count_statements(const Source& text) {
    Scanner scanner(text);
    scanner.check_is_text();
    scanner.join_continued_lines();
    ObjCounts counts;
    scanner.for_each_line([&] {
        const std::string_view keyword = scanner.word();
        counts.positions += keyword == "v";
        counts.uvs += keyword == "vt";
        counts.normals += keyword == "vn";
        counts.faces += keyword == "f";
    });
    return counts;
}

class ObjPieceReader {
public:
    // The piece's vertices go from `start` to `end`.
    ObjPieceReader(ObjText& obj, ObjPiece& piece, const ObjCounts& start, const ObjCounts& end)
        : obj_(obj), piece_(piece), scanner_(piece.text), start_(start), next_(start), end_(end) {}

    // Gives the colours of the piece's vertices, as far as the last that has one.
    std::vector<Float3> read() {
        piece_.corners.reserve(3 * (end_.faces - start_.faces));
        piece_.runs.emplace_back();
        scanner_.join_continued_lines();
        scanner_.for_each_line([&] { read_statement(scanner_.word()); });
        return std::move(colors_);
    }

private:
    void read_statement(std::string_view keyword) {
        if (keyword == "v") return read_position();
        if (keyword == "f") return read_face();
        if (keyword == "vn") return void(obj_.normals[claim(&ObjCounts::normals)] = read_attribute());
        if (keyword == "vt") return read_uv();
        if (keyword == "l") return read_corners(), add_lines();
        if (keyword == "p") return read_corners(), add(Topology::points, polygon_);
        if (keyword == "o") return void(fresh_run().object = to_utf8(scanner_.rest_of_line()));
        if (keyword == "g") return void(fresh_run().group = to_utf8(scanner_.rest_of_line()));
        if (keyword == "usemtl") return void(fresh_run().material = to_utf8(scanner_.rest_of_line()));
        if (keyword == "s") return void(fresh_run().smooth = !lists("off,0", scanner_.word()));
        if (keyword == "mtllib") return void(piece_.libraries.emplace_back(scanner_.rest_of_line()));
        const bool is_harmless = keyword.starts_with('#') || lists("vp,mg,lod,bevel,c_interp,d_interp,usemap", keyword);
        if (!is_harmless && !piece_.unknown_statement)
            piece_.unknown_statement = {scanner_.offset(), "statements such as " + in_quotes(keyword) + " are ignored"};
    }

    size_t claim(size_t ObjCounts::*kind) {
        if (next_.*kind == end_.*kind) scanner_.reject("it changed while it was being read");
        return (next_.*kind)++;
    }

    void read_position() {
        const size_t index = claim(&ObjCounts::positions);
        Vec3& position = obj_.positions[index];
        for (int axis = 0; axis < 3; ++axis) {
            const std::optional<double> value = scanner_.try_number();
            if (!value && scanner_.is_unfinished_line()) scanner_.reject(scanner_.number_fault());
            if (!value || !std::isfinite(*value)) {
                position = Vec3(NAN);
                piece_.lost_positions.push_back({scanner_.offset(), scanner_.number_fault(), uint32_t(index + 1)});
                if (value) piece_.lost_positions.back().cause = "a coordinate is not finite";
                return;
            }
            position[axis] = *value;
        }
        if (scanner_.has_word()) read_color(index - start_.positions);
    }

    // One more number is a weight, which only curves use. Three are a colour.
    void read_color(size_t index) {
        const double red = scanner_.number();
        if (!scanner_.has_word()) return;
        colors_.resize(index, Float3(-1));
        const double green = scanner_.number();
        colors_.emplace_back(red, green, scanner_.number());
    }

    // Exporters print NaN in many ways, for normals and coordinates that are mended later.
    Float3 read_attribute() {
        Float3 value(0);
        for (int axis = 0; axis < 3 && scanner_.has_word(); ++axis) value[axis] = scanner_.try_number().value_or(NAN);
        return value;
    }

    void read_uv() {
        const Float3 uv = read_attribute();
        obj_.uvs[claim(&ObjCounts::uvs)] = {uv.x, 1 - uv.y};
    }

    uint32_t resolve(int64_t index, size_t so_far, size_t total, const char* things) const {
        const int64_t absolute = index < 0 ? index + int64_t(so_far) + 1 : index;
        if (absolute < 1 || absolute > int64_t(total)) reject_index(index, index < 0 ? so_far : total, things);
        return uint32_t(absolute);
    }

    [[noreturn]] void reject_index(int64_t index, size_t count, const char* things) const {
        if (index == 0) scanner_.reject("an index must be a whole number other than 0");
        scanner_.reject("the index " + std::to_string(index) + " is out of range: there are " + std::to_string(count) +
                        ' ' + things);
    }

    // Some exporters give indices for an attribute that they do not write at all.
    uint32_t read_attribute_index(size_t so_far, size_t total, const char* things) {
        const int64_t index = scanner_.accept('/') ? scanner_.integer() : 0;
        return index == 0 || total == 0 ? 0 : resolve(index, so_far, total, things);
    }

    void read_corners() {
        polygon_.clear();
        while (scanner_.has_word()) {
            ObjCorner& corner = polygon_.emplace_back();
            corner.position = resolve(scanner_.integer(), next_.positions, obj_.positions.size(), "vertices");
            corner.uv = read_attribute_index(next_.uvs, obj_.uvs.size(), "texture coordinates");
            corner.normal = read_attribute_index(next_.normals, obj_.normals.size(), "normals");
            if (!scanner_.at_word_end()) scanner_.reject("an index must be a whole number");
        }
    }

    // Blender used to write loose edges as faces of two corners.
    void read_face() {
        read_corners();
        if (polygon_.size() < 3 && scanner_.is_unfinished_line()) scanner_.reject("it is cut short in a face");
        if (polygon_.size() < 2) scanner_.reject("a face must have three vertices or more");
        if (polygon_.size() == 2) return add_lines();
        run_of(Topology::triangles).count += 3 * (polygon_.size() - 2);
        add_fan<ObjCorner>(polygon_, piece_.corners, piece_.fans);
    }

    void add_lines() {
        for (size_t i = 1; i < polygon_.size(); ++i) add(Topology::lines, std::span(polygon_).subspan(i - 1, 2));
    }

    void add(Topology topology, std::span<const ObjCorner> corners) {
        run_of(topology).count += corners.size();
        piece_.corners.insert(piece_.corners.end(), corners.begin(), corners.end());
    }

    ObjRun& fresh_run() {
        if (piece_.runs.back().count > 0) piece_.runs.push_back({.first = piece_.corners.size()});
        return piece_.runs.back();
    }

    ObjRun& run_of(Topology topology) {
        if (piece_.runs.back().topology != topology) fresh_run().topology = topology;
        return piece_.runs.back();
    }

    ObjText& obj_;
    ObjPiece& piece_;
    Scanner scanner_;
    ObjCounts start_, next_, end_;
    std::vector<ObjCorner> polygon_;
    std::vector<Float3> colors_;
};

}  // namespace

ObjText read_obj_text(const Source& text) {
    const std::vector<Source> texts = split_at_lines(text);
    std::vector<ObjCounts> starts(texts.size() + 1);
    for_each_task(texts.size(), [&](size_t i) { starts[i + 1] = count_statements(texts[i]); });
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    const ObjCounts& total = starts.back();
    check_mesh_size(std::max({total.positions, total.uvs, total.normals}), total.faces);

    ObjText obj{Array<Vec3>(total.positions), {}, Array<Float2>(total.uvs), Array<Float3>(total.normals)};
    obj.pieces.resize(texts.size());
    std::vector<std::vector<Float3>> colors(texts.size());
    for_each_task(texts.size(), [&](size_t i) {
        obj.pieces[i].text = texts[i];
        colors[i] = ObjPieceReader(obj, obj.pieces[i], starts[i], starts[i + 1]).read();
    });
    if (std::all_of(colors.begin(), colors.end(), [](const auto& some) { return some.empty(); })) return obj;
    obj.colors = generate(total.positions, [](size_t /*index*/) { return Float3(-1); });
    for (size_t i = 0; i < colors.size(); ++i)
        std::copy(colors[i].begin(), colors[i].end(), obj.colors.values().data() + starts[i].positions);
    return obj;
}

}  // namespace rastrum::model
