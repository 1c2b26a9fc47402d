#include <algorithm>
#include <utility>

#include "glsl/front/declarations.h"
#include "glsl/text/characters.h"
#include "glsl/text/table.h"

namespace rastrum::glsl {
namespace {

constexpr Since kExplicitLocations{330, 300, Extension::arb_explicit_attrib_location};
constexpr Since kBlockLayouts{140, 300, Extension::arb_uniform_buffer_object};
constexpr Since kFragCoordLayouts{150, kNever, Extension::arb_fragment_coord_conventions};
constexpr Since kGeometryLayouts{150};

struct LayoutWord {
    std::string_view name;
    Since since;
    void (*apply)(Layout&, int value) = nullptr;
    bool takes_value = false;
    Primitive primitive = Primitive::none;
};

constexpr LayoutWord primitive_word(std::string_view name, Primitive primitive) {
    return {name, kGeometryLayouts, nullptr, false, primitive};
}

constexpr LayoutWord kLayoutWords[] = {
    {"location", kExplicitLocations, [](Layout& layout, int value) { layout.location = value; }, true},
    {"index",
     {330, kNever, Extension::arb_explicit_attrib_location},
     [](Layout& layout, int value) { layout.index = value; },
     true},
    {"index",
     {.extension = Extension::ext_blend_func_extended},
     [](Layout& layout, int value) { layout.index = value; },
     true},
    {"max_vertices", kGeometryLayouts, [](Layout& layout, int value) { layout.max_vertices = value; }, true},
    {"shared", kBlockLayouts, [](Layout& layout, int) { layout.packing = Packing::shared; }},
    {"packed", kBlockLayouts, [](Layout& layout, int) { layout.packing = Packing::packed; }},
    {"std140", kBlockLayouts, [](Layout& layout, int) { layout.packing = Packing::std140; }},
    {"row_major", kBlockLayouts, [](Layout& layout, int) { layout.order = MatrixOrder::row_major; }},
    {"column_major", kBlockLayouts, [](Layout& layout, int) { layout.order = MatrixOrder::column_major; }},
    {"origin_upper_left", kFragCoordLayouts, [](Layout& layout, int) { layout.frag_coord.origin_upper_left = true; }},
    {"pixel_center_integer", kFragCoordLayouts,
     [](Layout& layout, int) { layout.frag_coord.pixel_center_integer = true; }},
    primitive_word("points", Primitive::points),
    primitive_word("lines", Primitive::lines),
    primitive_word("lines_adjacency", Primitive::lines_adjacency),
    primitive_word("triangles", Primitive::triangles),
    primitive_word("triangles_adjacency", Primitive::triangles_adjacency),
    primitive_word("line_strip", Primitive::line_strip),
    primitive_word("triangle_strip", Primitive::triangle_strip),
};

int parse_layout_value(Context& c) {
    c.tokens.expect(Tok::assign, "'=' and a value");
    const Token token = c.tokens.take();
    const auto value = parse_integer(token.text);
    if (!value || *value > INT32_MAX) fail(token.at, "expected a number from 0 to ", INT32_MAX, ", found ", token);
    return static_cast<int>(*value);
}

void parse_layout_word(Context& c, Layout& layout) {
    const Token token = c.tokens.take_identifier();
    std::string spelled(token.text);
    // GLSL 1.50 §4.3.8: unlike other names, these ignore case. In GLSL ES they do not.
    for (char& letter : spelled) {
        if (!c.language.es && letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
    }
    const LayoutWord* word = nullptr;
    for (const LayoutWord& row : kLayoutWords) {  // A word has a row for each extension that brings it.
        if (row.name == spelled && (!word || c.language.has(row.since))) word = &row;
    }
    if (!word) fail(token.at, "unknown layout qualifier ", token);
    if (!c.language.has(word->since)) fail(token.at, "layout qualifier ", token, " needs ", word->since);
    if (word->apply) return word->apply(layout, word->takes_value ? parse_layout_value(c) : 0);
    if (std::exchange(layout.primitive, word->primitive) != Primitive::none)
        fail(token.at, "a layout names one primitive");
}

void parse_layout(Context& c, Qualifiers& qualifiers) {
    if (std::exchange(qualifiers.has_layout, true)) fail(qualifiers.at, "a declaration has one layout qualifier");
    c.tokens.set_in_layout(true);
    c.tokens.expect(Tok::left_paren, "'('");
    do {
        parse_layout_word(c, qualifiers.layout);
    } while (c.tokens.accept(Tok::comma));
    c.tokens.set_in_layout(false);
    c.tokens.expect(Tok::right_paren, "')' or ','");
}

// Qualifiers come in the order of their ranks, and at most one of each.
enum class Rank : uint8_t { none, invariant, interpolation, centroid, constant, storage, precision };

Rank record_qualifier(Qualifiers& qualifiers, Tok kind) {
    switch (kind) {
        case Tok::kw_invariant: qualifiers.invariant = true; return Rank::invariant;
        case Tok::kw_smooth: qualifiers.interpolation = Interpolation::smooth; return Rank::interpolation;
        case Tok::kw_flat: qualifiers.interpolation = Interpolation::flat; return Rank::interpolation;
        case Tok::kw_noperspective: qualifiers.interpolation = Interpolation::noperspective; return Rank::interpolation;
        case Tok::kw_centroid: qualifiers.centroid = true; return Rank::centroid;
        case Tok::kw_const: qualifiers.is_const = true; return Rank::constant;
        case Tok::kw_lowp: qualifiers.precision = Precision::low; return Rank::precision;
        case Tok::kw_mediump: qualifiers.precision = Precision::medium; return Rank::precision;
        case Tok::kw_highp: qualifiers.precision = Precision::high; return Rank::precision;
        default: qualifiers.storage = kind; return Rank::storage;
    }
}

void apply_output_layout(Context& c, Location at, const Layout& layout) {
    GeometryLayout& geometry = c.shader.geometry;
    if (const Primitive primitive = layout.primitive; primitive != Primitive::none) {
        if (vertex_count(primitive) > 1) fail(at, "the output primitive must be points, line_strip or triangle_strip");
        if (geometry.output != Primitive::none && geometry.output != primitive) {
            fail(at, "the output primitive differs from the one declared before");
        }
        geometry.output = primitive;
    }
    if (!layout.max_vertices) return;
    const int count = *layout.max_vertices;
    if (count > c.limits.geometry_output_vertices)
        fail(at, "max_vertices is above ", c.limits.geometry_output_vertices);
    if (geometry.max_vertices >= 0 && geometry.max_vertices != count)
        fail(at, "max_vertices was declared as ", geometry.max_vertices);
    geometry.max_vertices = count;
}

}  // namespace

Qualifiers parse_qualifiers(Context& c) {
    Qualifiers qualifiers{.at = c.tokens.peek().at};
    Rank last = Rank::none;
    while (is_qualifier(c.tokens.peek().kind)) {
        const Token token = c.tokens.take();
        if (token.kind == Tok::kw_layout && last < Rank::centroid) {
            parse_layout(c, qualifiers);
            continue;
        }
        const Rank rank = token.kind == Tok::kw_layout ? Rank::none : record_qualifier(qualifiers, token.kind);
        if (rank <= std::exchange(last, rank)) fail(token.at, "qualifier ", token, " is repeated or out of order");
    }
    return qualifiers;
}

Storage storage_of(const Context& c, const Qualifiers& qualifiers) {
    const Stage stage = c.language.stage;
    if (qualifiers.storage == Tok::end) return c.at_global_scope() ? Storage::global : Storage::local;
    if (!c.at_global_scope()) fail(qualifiers.at, "only global variables can be inputs, outputs or uniforms");
    if (qualifiers.is_const) fail(qualifiers.at, "an input, an output or a uniform cannot be const");
    switch (qualifiers.storage) {
        case Tok::kw_uniform: return Storage::uniform;
        case Tok::kw_inout: fail(qualifiers.at, "only parameters can be inout");
        case Tok::kw_attribute:
            if (stage != Stage::vertex) fail(qualifiers.at, "only vertex shaders have attributes");
            return Storage::input;
        case Tok::kw_varying: return stage == Stage::fragment ? Storage::input : Storage::output;
        default: break;
    }
    if (!c.language.has(kExplicitLocations) && !c.language.has(kFragCoordLayouts)) {
        c.require(kSince130, qualifiers.at, "'in' or 'out' on a global variable");
    }
    return qualifiers.storage == Tok::kw_in ? Storage::input : Storage::output;
}

void apply_default_layout(Context& c, const Qualifiers& qualifiers) {
    const Layout& layout = qualifiers.layout;
    const Storage storage = storage_of(c, qualifiers);
    const bool for_geometry = c.language.stage == Stage::geometry && !layout.has_block_part();
    if (layout.has_location() || layout.has_frag_coord_part()) fail(qualifiers.at, "this layout needs a variable");
    if (storage == Storage::uniform && !layout.has_geometry_part()) {
        c.default_packing = layout.packing.value_or(c.default_packing);
        if (layout.order != MatrixOrder::inherited) c.default_order = layout.order;
    } else if (storage == Storage::input && for_geometry && !layout.max_vertices) {
        set_input_primitive(c, qualifiers.at, layout.primitive);
    } else if (storage == Storage::output && for_geometry) {
        apply_output_layout(c, qualifiers.at, layout);
    } else {
        fail(qualifiers.at, "this layout does not fit this storage qualifier in a ", c.language.stage);
    }
}

}  // namespace rastrum::glsl
