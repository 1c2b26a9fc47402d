#include "glsl/arb/bindings.h"

#include <bit>

namespace rastrum::glsl {
namespace {

ParameterWord constant_word(float value) { return {.value = std::bit_cast<uint32_t>(value)}; }

// The first `count` words stay, and the rest come from (0, 0, 0, 1).
Parameter padded_after(uint32_t count, Parameter parameter) {
    for (uint32_t i = count; i < parameter.size(); ++i) parameter[i] = constant_word(i == 3 ? 1.0F : 0.0F);
    return parameter;
}

State nth_after(State first, uint32_t n) { return static_cast<State>(static_cast<uint32_t>(first) + n); }

PortRegister port_register(Semantic semantic, uint32_t index = 0, uint8_t size = 4) {
    return {{semantic, static_cast<uint8_t>(index)}, size};
}

}  // namespace

Parameter state_words(State state, uint32_t element, uint32_t first) {
    Parameter parameter;
    for (uint32_t i = 0; i < parameter.size(); ++i)
        parameter[i] = {state, MatrixForm::plain, element * state_size(state) + first + i};
    return parameter;
}

Parameter matrix_row(State state, MatrixForm form, uint32_t element, uint32_t row) {
    Parameter parameter;
    for (uint32_t i = 0; i < parameter.size(); ++i)
        parameter[i] = {state, form, element * state_size(state) + 4 * i + row};
    return parameter;
}

uint32_t BindingParser::color_choice() {
    return !in_.accept_member("primary") && in_.accept_member("secondary") ? 1 : 0;
}

uint32_t BindingParser::face() { return !in_.accept_member("front") && in_.accept_member("back") ? 1 : 0; }

PortRegister BindingParser::parse_input() {
    in_.expect(stage_ == Stage::vertex ? "vertex" : "fragment");
    return stage_ == Stage::vertex ? vertex_input() : fragment_input();
}

PortRegister BindingParser::vertex_input() {
    constexpr Semantic kConventional = Semantic::conventional_attribute;
    switch (in_.take_member({"position", "normal", "color", "fogcoord", "texcoord", "attrib"})) {
        case 0: return port_register(kConventional, kPositionAttribute);
        case 1: return port_register(kConventional, kNormalAttribute, 3);
        case 2: return port_register(kConventional, kColorAttribute + color_choice());
        case 3: return port_register(kConventional, kFogAttribute, 1);
        case 4:
            return port_register(kConventional,
                                 kTexCoordAttribute + in_.take_optional_subscript(limits_.texture_coordinates));
        default: return port_register(Semantic::attribute, in_.take_subscript(limits_.attributes));
    }
}

PortRegister BindingParser::fragment_input() {
    switch (in_.take_member({"position", "fogcoord", "texcoord", "color"})) {
        case 0: return port_register(Semantic::frag_coord);
        case 1: return port_register(Semantic::varying, kFogSlot, 1);
        case 2:
            return port_register(Semantic::varying,
                                 kTexCoordSlot + in_.take_optional_subscript(limits_.texture_coordinates));
        default: break;
    }
    PortRegister color = port_register(Semantic::varying, kFrontColorSlot + color_choice());
    color.port.interpolation = Interpolation::shade_model;
    return color;
}

PortRegister BindingParser::parse_output(bool draw_buffers) {
    in_.expect("result");
    if (stage_ == Stage::fragment) {
        if (in_.take_member({"color", "depth"}) == 1) return {{Semantic::depth}, 1, 2};
        if (!draw_buffers) return port_register(Semantic::broadcast_color);
        return port_register(Semantic::color, in_.take_optional_subscript(limits_.draw_buffers));
    }
    switch (in_.take_member({"position", "pointsize", "fogcoord", "texcoord", "color"})) {
        case 0: return port_register(Semantic::position);
        case 1: return port_register(Semantic::point_size, 0, 1);
        case 2: return port_register(Semantic::varying, kFogSlot, 1);
        case 3:
            return port_register(Semantic::varying,
                                 kTexCoordSlot + in_.take_optional_subscript(limits_.texture_coordinates));
        default: break;
    }
    const uint32_t slot = face() == 0 ? kFrontColorSlot : kBackColorSlot;
    return port_register(Semantic::varying, slot + color_choice());
}

std::vector<Parameter> BindingParser::parse_parameters(bool many) {
    if (in_.accept("program")) return program_parameters(many);
    if (!in_.accept("state")) return {constant()};
    return in_.accept_member("matrix") ? matrix_rows(many) : Parameters{state_vector()};
}

Parameter BindingParser::constant() {
    Parameter parameter;
    if (!in_.accept("{")) {
        parameter.fill(constant_word(in_.take_signed_float()));
        return parameter;
    }
    uint32_t count = 0;
    do {
        parameter[count++] = constant_word(in_.take_signed_float());
    } while (count < parameter.size() && in_.accept(","));
    in_.expect("}");
    return padded_after(count, parameter);
}

std::pair<uint32_t, uint32_t> BindingParser::range(uint32_t limit, bool many) {
    in_.expect("[");
    const uint32_t first = in_.take_integer(limit);
    const uint32_t last = many && in_.accept("..") ? in_.take_integer(limit) : first;
    if (last < first) in_.fail("a range cannot end before it begins");
    in_.expect("]");
    return {first, last};
}

BindingParser::Parameters BindingParser::program_parameters(bool many) {
    const uint32_t local = in_.take_member({"env", "local"});
    const auto [first, last] =
        range(local ? assembly_limits_.local_parameters : assembly_limits_.environment_parameters, many);
    Parameters parameters;
    for (uint32_t i = first; i <= last; ++i)
        parameters.push_back(state_words(nth_after(State::program_environment, local), i, 0));
    return parameters;
}

BindingParser::Parameters BindingParser::matrix_rows(bool many) {
    const uint32_t choice = in_.take_member({"modelview", "projection", "mvp", "texture", "program"});
    const State state = choice == 4 ? State::program_matrix : nth_after(State::modelview_matrix, choice);
    uint32_t element = 0;
    if (state == State::modelview_matrix) element = in_.take_optional_subscript(1);
    if (state == State::texture_matrix) element = in_.take_optional_subscript(limits_.texture_coordinates);
    if (state == State::program_matrix) element = in_.take_subscript(assembly_limits_.program_matrices);
    const std::initializer_list<std::string_view> forms = {"inverse", "transpose", "invtrans"};
    const auto form = static_cast<MatrixForm>(in_.at_member(forms) ? 1 + in_.take_member(forms) : 0);
    std::pair<uint32_t, uint32_t> rows{0, 3};
    if (!many || in_.peek() == ".") {
        in_.take_member({"row"});
        rows = range(4, many);
    }
    Parameters parameters;
    for (uint32_t row = rows.first; row <= rows.second; ++row)
        parameters.push_back(matrix_row(state, form, element, row));
    return parameters;
}

Parameter BindingParser::state_vector() {
    const bool in_vertex = stage_ == Stage::vertex;
    if (in_vertex && in_.accept_member("texgen")) return texture_generation();
    if (in_vertex && in_.accept_member("point")) {
        return in_.take_member({"size", "attenuation"}) == 0 ? state_words(State::point, 0, 0)
                                                             : padded_after(3, state_words(State::point, 0, 4));
    }
    if (in_vertex && in_.accept_member("clip")) {
        const uint32_t plane = in_.take_subscript(limits_.clip_distances);
        return state_words(State::clip_plane, plane, in_.take_member({"plane"}));
    }
    if (!in_vertex && in_.accept_member("texenv")) {
        const uint32_t unit = in_.take_optional_subscript(limits_.fixed_texture_units);
        return state_words(State::texture_env_color, unit, in_.take_member({"color"}));
    }
    if (!in_vertex && in_.accept_member("depth"))
        return padded_after(3, state_words(State::depth_range, 0, in_.take_member({"range"})));
    switch (in_.take_member({"material", "light", "lightmodel", "lightprod", "fog"})) {
        case 0: return material();
        case 1: return light();
        case 2: return light_model();
        case 3: return light_product();
        default: return state_words(State::fog, 0, 4 * in_.take_member({"color", "params"}));
    }
}

Parameter BindingParser::material() {
    const State state = nth_after(State::front_material, face());
    const uint32_t property = in_.take_member({"emission", "ambient", "diffuse", "specular", "shininess"});
    return padded_after(property == 4 ? 1 : 4, state_words(state, 0, 4 * property));
}

Parameter BindingParser::light() {
    constexpr uint32_t kDirection = 20, kExponent = 23, kCosCutoff = 25, kAttenuation = 26;
    const uint32_t index = in_.take_subscript(limits_.lights);
    const auto words = [&](uint32_t first) { return state_words(State::light_source, index, first); };
    const uint32_t property =
        in_.take_member({"ambient", "diffuse", "specular", "position", "half", "spot", "attenuation"});
    if (property < 5) return words(4 * property);
    if (property == 5) in_.take_member({"direction"});
    Parameter parameter = words(property == 5 ? kDirection : kAttenuation);
    parameter[3] = words(property == 5 ? kCosCutoff : kExponent)[0];
    return parameter;
}

Parameter BindingParser::light_model() {
    if (in_.accept_member("ambient")) return state_words(State::light_model, 0, 0);
    const State state = nth_after(State::front_light_model_product, face());
    return state_words(state, 0, in_.take_member({"scenecolor"}));
}

Parameter BindingParser::light_product() {
    const uint32_t index = in_.take_subscript(limits_.lights);
    const State state = nth_after(State::front_light_product, face());
    return state_words(state, index, 4 * in_.take_member({"ambient", "diffuse", "specular"}));
}

Parameter BindingParser::texture_generation() {
    const uint32_t unit = in_.take_optional_subscript(limits_.texture_coordinates);
    const State planes = in_.take_member({"eye", "object"}) == 0 ? State::eye_plane_s : State::object_plane_s;
    return state_words(nth_after(planes, in_.take_member({"s", "t", "r", "q"})), unit, 0);
}

}  // namespace rastrum::glsl
