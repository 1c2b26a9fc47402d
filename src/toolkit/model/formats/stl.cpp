// STL, binary and ASCII.
#include <bit>

#include "toolkit/model/formats/stl_welding.h"
#include "toolkit/model/input/paths.h"
#include "toolkit/model/input/scanner.h"
#include "toolkit/model/model.h"
#include "toolkit/model/positions.h"
#include "toolkit/support/check.h"
#include "toolkit/support/text.h"

namespace rastrum::model {
namespace {

constexpr size_t kStlTitleBytes = 80, kStlHeaderBytes = 84, kFacetBytes = 50;
constexpr size_t kFacetsPerRead = size_t{1} << 11;

// A facet's two spare bytes hold five bits of each colour. Materialise, whose title gives a default after "COLOR=",
// puts red lowest and clears the top bit to mark them valid. VisCAM and SolidView put blue lowest, and set it.
uint32_t facet_color(uint16_t spare, bool is_materialise) {
    if ((spare >> 15 != 0) == is_materialise) return 0;
    const auto part = [&](int shift) { return uint8_t((spare >> shift & 31) * 255 / 31); };
    return std::bit_cast<uint32_t>(Rgba8{part(is_materialise ? 0 : 10), part(5), part(is_materialise ? 10 : 0), 255});
}

size_t declared_facets(const Source& file) {
    uint32_t count = 0;
    file.read(kStlTitleBytes, &count, sizeof count);
    return count;
}

size_t count_facets(const Source& file, Model& model) {
    const size_t declared = declared_facets(file), body = file.size() - kStlHeaderBytes, held = body / kFacetBytes;
    // A program that writes to a pipe cannot go back to fill in the count.
    if (declared == 0 && body % kFacetBytes == 0) return held;
    if (declared > held)
        detail::fail({"it is cut short, or is not STL: it declares ", declared, " triangles, and has room for ", held});
    if (declared < held)
        model.warnings.push_back("the " + std::to_string(body - declared * kFacetBytes) +
                                 " bytes after the triangles that it declares are ignored");
    return declared;
}

PackedMesh read_binary_stl(const Source& file, Model& model) {
    const size_t count = count_facets(file, model);
    const std::string title = file.slice(0, kStlHeaderBytes).text();
    const size_t mark = title.find("COLOR=");
    const bool is_materialise = mark <= kStlTitleBytes - 10;
    Rgba8 plain{204, 204, 204, 255};
    if (is_materialise) plain = {uint8_t(title[mark + 6]), uint8_t(title[mark + 7]), uint8_t(title[mark + 8]), 255};
    PackedMesh mesh = weld_facets(count, plain, [&](size_t first, size_t end, Welder& welder, uint32_t* indices) {
        for (; first < end; first += kFacetsPerRead) {
            const size_t size = std::min(kFacetsPerRead, end - first) * kFacetBytes;
            const std::string bytes = file.slice(kStlHeaderBytes + first * kFacetBytes, size).text();
            for (const char* facet = bytes.data(); facet < bytes.data() + size; facet += kFacetBytes) {
                uint16_t spare = 0;
                std::memcpy(&spare, facet + 48, sizeof spare);
                // Many programs write the mark and leave the bytes 0, and do not mean black.
                const uint32_t color = spare == 0 ? 0 : facet_color(spare, is_materialise);
                for (int k = 1; k <= 3; ++k) *indices++ = welder.add(StlCorner::at(facet + k * sizeof(Float3), color));
            }
        }
    });
    if (is_materialise && mesh.colors.empty()) mesh.colors = std::vector<Rgba8>(mesh.positions.size(), plain);
    return mesh;
}

struct StlPiece {
    std::vector<Vec3> corners;
    size_t facets = 0;
    std::optional<bool> ends_solid;  // none if it has no words
};

bool is_keyword(std::string_view word, std::string_view keyword) {
    return word == keyword || (word.size() == keyword.size() && word[0] < 'a' && detail::lower_case(word) == keyword);
}

Vec3 read_stl_corner(Scanner& scanner) {
    const Vec3 corner{scanner.number(), scanner.number(), scanner.number()};
    if (corner * 0.0 != Vec3(0)) scanner.reject("a coordinate is not finite");
    return corner;
}

StlPiece read_stl_piece(const Source& text) {
    StlPiece piece;
    size_t last_facet_end = 0;
    for (Scanner scanner(text); scanner.skip_to_word();) {
        const std::string_view word = scanner.word();
        piece.ends_solid = is_keyword(word.substr(0, 8), "endsolid");
        if (is_keyword(word, "vertex")) {
            piece.corners.push_back(read_stl_corner(scanner));
        } else if (is_keyword(word, "normal")) {
            for (int axis = 0; axis < 3; ++axis) scanner.word();
        } else if (is_keyword(word, "endfacet")) {
            const size_t corners = piece.corners.size() - std::exchange(last_facet_end, piece.corners.size());
            if (corners > 3 || (piece.facets++ > 0 && corners < 3)) scanner.reject("a facet must have three vertices");
        } else if (*piece.ends_solid || is_keyword(word.substr(0, 5), "solid") || is_keyword(word, "color")) {
            scanner.skip_line();
        } else if (!is_keyword(word, "facet") && !is_keyword(word, "outer") && !is_keyword(word, "loop") &&
                   !is_keyword(word, "endloop")) {
            scanner.reject(scanner.is_unfinished_line() ? "it is cut short" : in_quotes(word) + " is no word of STL");
        }
    }
    return piece;
}

PackedPositions read_stl_corners(const Source& text) {
    const std::vector<Source> texts = split_at_lines(text);
    std::vector<StlPiece> pieces(texts.size());
    for_each_task(texts.size(), [&](size_t i) { pieces[i] = read_stl_piece(texts[i]); });
    bool ended = false;
    size_t facets = 0;
    for (const StlPiece& piece : pieces) {
        ended = piece.ends_solid.value_or(ended);
        facets += piece.facets;
    }
    if (!ended) text.reject_at(text.size(), "it is cut short: \"endsolid\" is missing");
    check_mesh_size(0, facets);
    const Array<Vec3> corners = join(pieces, &StlPiece::corners);
    if (corners.size() != 3 * facets) text.reject("a facet must have three vertices");
    return pack_positions(corners.values());
}

PackedMesh weld_corners(const Array<Float3>& corners) {
    return weld_facets(corners.size() / 3, {}, [&](size_t first, size_t end, Welder& welder, uint32_t* indices) {
        for (size_t i = 3 * first; i < 3 * end; ++i) *indices++ = welder.add(StlCorner::at(&corners[i], 0));
    });
}

bool has_binary_size(const Source& file) {
    return file.size() >= kStlHeaderBytes && file.size() == kStlHeaderBytes + declared_facets(file) * kFacetBytes;
}

// Binary files may start with "solid" too, but their counts and facets hold zero bytes.
bool starts_as_ascii_stl(const Source& text) {
    const std::string start = detail::lower_case(text.slice(0, 512).text());
    const size_t word = start.find_first_not_of(" \t\r\n");
    return word != start.npos && start.compare(word, 5, "solid") == 0 && start.find('\0', kStlTitleBytes) == start.npos;
}

}  // namespace

bool looks_like_stl(const Source& file) { return has_binary_size(file) || starts_as_ascii_stl(file); }

Model read_stl(const Source& file) {
    Model model;
    model.scene.settings.view.up = {0, 0, 1};
    Node node{stem_of(file.name())};
    const bool is_binary = has_binary_size(file);
    if (const Source text = is_binary ? file : file.as_text(); !is_binary && starts_as_ascii_stl(text)) {
        const PackedPositions corners = read_stl_corners(text);
        node.placement = corners.packing.placement();
        node.parts = {{share(weld_corners(corners.values))}};
    } else {
        node.parts = {{share(read_binary_stl(file, model))}};
    }
    model.scene.add(std::move(node));
    return model;
}

}  // namespace rastrum::model
