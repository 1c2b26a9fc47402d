// Options and declarations.
#include "glsl/arb/parser.h"

#include <algorithm>
#include <utility>

#include "base/float_environment.h"
#include "glsl/text/characters.h"

namespace rastrum::glsl {
namespace {

constexpr PortRegister kVertexPosition{{Semantic::conventional_attribute, kPositionAttribute}};
constexpr PortRegister kFogCoordinate{{Semantic::varying, kFogSlot}, 1};

uint32_t index_in(std::vector<PortRegister>& list, const PortRegister& wanted) {
    if (std::ranges::count(list, wanted) == 0) list.push_back(wanted);
    return std::ranges::find(list, wanted) - list.begin();
}

std::vector<Port> ports_of(std::span<const PortRegister> registers) {
    std::vector<Port> ports;
    for (const PortRegister& binding : registers) {
        for (Port port = binding.port; port.component < binding.size; ++port.component) ports.push_back(port);
    }
    return ports;
}

}  // namespace

AssemblyParser::AssemblyParser(Scanner& scanner, Stage stage, const Options& options, const AssemblyLimits& limits,
                               AssemblyProgram& program, AssemblyCode& code)
    : in_(scanner),
      stage_(stage),
      options_(options),
      limits_(limits),
      program_(program),
      code_(code),
      bindings_(scanner, stage, options.limits, limits) {}

void AssemblyParser::parse() {
    while (in_.accept("OPTION")) parse_option();
    while (in_.peek() != "END") {
        if (!parse_declaration()) parse_instruction();
        in_.expect(";");
    }
    add_option_bindings();
    program_.inputs = ports_of(code_.inputs);
    program_.outputs = ports_of(code_.outputs);
    program_.counts.attributes = code_.inputs.size();
    lay_out_parameters(code_, program_);
}

void AssemblyParser::parse_option() {
    const std::string_view name = in_.peek();
    if (stage_ == Stage::vertex && name == "ARB_position_invariant") {
        code_.position_invariant = true;
    } else if (stage_ == Stage::vertex || !apply_fragment_option(name)) {
        in_.fail("option ", Quoted{name}, " is unknown, or contradicts an earlier one");
    }
    in_.take();
    in_.expect(";");
}

bool AssemblyParser::apply_fragment_option(std::string_view name) {
    const auto set_fog = [&](FogOption fog) {
        const FogOption earlier = std::exchange(code_.fog, fog);
        return earlier == FogOption::none || earlier == fog;
    };
    const auto set_flag = [&](bool& flag, Extension extension) { return flag = offers(extension); };
    if (name == "ARB_fog_linear") return set_fog(FogOption::linear);
    if (name == "ARB_fog_exp") return set_fog(FogOption::exp);
    if (name == "ARB_fog_exp2") return set_fog(FogOption::exp2);
    if (name == "ARB_draw_buffers" || name == "ATI_draw_buffers")
        return set_flag(draw_buffers_, Extension::arb_draw_buffers);
    if (name == "ARB_fragment_program_shadow") return set_flag(shadow_, Extension::arb_fragment_program_shadow);
    constexpr Extension kConventions = Extension::arb_fragment_coord_conventions;
    if (name == "ARB_fragment_coord_origin_upper_left")
        return set_flag(program_.frag_coord.origin_upper_left, kConventions);
    if (name == "ARB_fragment_coord_pixel_center_integer")
        return set_flag(program_.frag_coord.pixel_center_integer, kConventions);
    if (name != "ARB_precision_hint_fastest" && name != "ARB_precision_hint_nicest") return false;
    const std::string_view earlier = std::exchange(precision_hint_, name);
    return earlier.empty() || earlier == name;
}

bool AssemblyParser::parse_declaration() {
    const std::string_view keyword = in_.peek();
    if (in_.accept("TEMP")) {
        parse_registers(RegisterFile::temporary, program_.counts.temporaries, limits_.temporaries);
        return true;
    }
    if (stage_ == Stage::vertex && in_.accept("ADDRESS")) {
        parse_registers(RegisterFile::address, program_.counts.address_registers, limits_.address_registers);
        return true;
    }
    if (!in_.accept("ATTRIB") && !in_.accept("OUTPUT") && !in_.accept("ALIAS") && !in_.accept("PARAM")) return false;
    const std::string_view name = take_new_name();
    const bool is_array = keyword == "PARAM" && in_.accept("[");
    if (!is_array) in_.expect("=");
    const Register meaning = is_array              ? parse_array()
                             : keyword == "ATTRIB" ? add_input(bindings_.parse_input())
                             : keyword == "OUTPUT" ? add_output(bindings_.parse_output(draw_buffers_))
                             : keyword == "ALIAS"  ? take_declared()
                                                   : add_parameters(bindings_.parse_parameters(false));
    names_[name] = meaning;
    return true;
}

std::string_view AssemblyParser::take_new_name() {
    static constexpr std::string_view kReserved[] = {"ALIAS", "ATTRIB", "END",     "OPTION", "OUTPUT",
                                                     "PARAM", "TEMP",   "program", "result", "state"};
    const std::string_view name = in_.peek();
    const bool stage_word =
        stage_ == Stage::vertex ? name == "vertex" || name == "ADDRESS" : name == "fragment" || name == "texture";
    if (!in_.at_name()) in_.fail_expected("a name");
    if (stage_word || find_mnemonic(name) || std::ranges::count(kReserved, name) > 0)
        in_.fail(Quoted{name}, " is a reserved word");
    if (names_.contains(name)) in_.fail(Quoted{name}, " is already declared");
    return in_.take();
}

Register AssemblyParser::take_declared() {
    const auto found = names_.find(in_.peek());
    if (found == names_.end()) in_.fail_expected("a declared name");
    in_.take();
    return found->second;
}

void AssemblyParser::parse_registers(RegisterFile file, uint32_t& count, uint32_t limit) {
    do {
        if (count == limit) in_.fail("a program can have only ", limit, " registers of this kind");
        names_[take_new_name()] = {file, count++};
    } while (in_.accept(","));
}

Register AssemblyParser::parse_array() {
    const bool has_size = in_.peek() != "]";
    const uint32_t declared = has_size ? in_.take_integer(limits_.parameters + 1) : 0;
    for (const char* text : {"]", "=", "{"}) in_.expect(text);
    ParameterArray array{static_cast<uint32_t>(code_.parameters.size())};
    do {
        add_parameters(bindings_.parse_parameters(true));
    } while (in_.accept(","));
    array.size = code_.parameters.size() - array.first;
    if (has_size && declared != array.size)
        in_.fail("the array has size ", declared, ", but ", array.size, " elements");
    in_.expect("}");
    code_.arrays.push_back(array);
    return {RegisterFile::array, static_cast<uint32_t>(code_.arrays.size() - 1)};
}

Register AssemblyParser::add_input(const PortRegister& input) {
    const auto aliases = [&](const PortRegister& other) {
        return other.port.index == input.port.index && other != input;
    };
    if (stage_ == Stage::vertex && std::ranges::any_of(code_.inputs, aliases)) {
        in_.fail("generic attribute ", input.port.index,
                 " and the conventional attribute that it stands for are both used");
    }
    return {RegisterFile::input, index_in(code_.inputs, input)};
}

Register AssemblyParser::add_output(const PortRegister& output) {
    if (code_.position_invariant && output.port.semantic == Semantic::position)
        in_.fail("a position-invariant program cannot write result.position");
    return {RegisterFile::output, index_in(code_.outputs, output)};
}

Register AssemblyParser::add_parameters(const std::vector<Parameter>& parameters) {
    std::vector<Parameter>& all = code_.parameters;
    all.insert(all.end(), parameters.begin(), parameters.end());
    if (all.size() > limits_.parameters) in_.fail("a program can have only ", limits_.parameters, " parameters");
    program_.counts.parameters = all.size();
    return {RegisterFile::parameter, static_cast<uint32_t>(all.size() - parameters.size())};
}

void AssemblyParser::add_option_bindings() {
    code_.fog_parameters = code_.parameters.size();
    if (code_.fog != FogOption::none) {
        for (const uint32_t first : {0, 4}) code_.parameters.push_back(state_words(State::fog, 0, first));
        index_in(code_.inputs, kFogCoordinate);
    }
    if (!code_.position_invariant) return;
    const Register position{RegisterFile::input, index_in(code_.inputs, kVertexPosition)};
    const Register result{RegisterFile::output, index_in(code_.outputs, {{Semantic::position}})};
    for (uint32_t row = 0; row < 4; ++row) {
        const Register factors{RegisterFile::parameter, static_cast<uint32_t>(code_.parameters.size())};
        code_.parameters.push_back(matrix_row(State::modelview_projection_matrix, MatrixForm::plain, 0, row));
        code_.instructions.push_back(
            {Opcode::dp4, false, static_cast<uint8_t>(1 << row), result, {{{factors}, {position}}}});
    }
}

AssemblyResult assemble(Stage stage, std::string_view source, const Options& options, const AssemblyLimits& limits) {
    const StandardFloatEnvironment environment;
    const std::string_view header = stage == Stage::vertex ? "!!ARBvp1.0" : "!!ARBfp1.0";
    const size_t start = source.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0;
    const bool has_header = source.substr(start).starts_with(header);
    Scanner scanner(source, has_header ? start + header.size() : 0);
    AssemblyResult result;
    try {
        if (!has_header) scanner.fail("the program must begin with ", header);
        if (source.size() > kMaxSourceBytes) scanner.fail("the program has more than ", kMaxSourceBytes, " bytes");
        auto program = std::make_shared<AssemblyProgram>();
        auto code = std::make_shared<AssemblyCode>();
        AssemblyParser(scanner, stage, options, limits, *program, *code).parse();
        program->code = std::move(code);
        result.program = std::move(program);
    } catch (const Failure& failure) {
        result = {nullptr, failure.line, has_header ? static_cast<int>(scanner.position()) : 0};
    }
    dump_source(stage, source, result.log);
    return result;
}

}  // namespace rastrum::glsl
