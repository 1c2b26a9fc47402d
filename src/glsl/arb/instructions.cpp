// Instructions and their operands.
#include <algorithm>
#include <utility>

#include "glsl/arb/parser.h"
#include "glsl/text/language.h"
#include "glsl/text/table.h"

namespace rastrum::glsl {

struct Mnemonic {
    std::string_view name;
    Opcode opcode;
    // A letter for each source: v a vector, s a scalar, x an extended swizzle, t a texture.
    std::string_view sources;
    StageMask stages = kAllStages;
};

namespace {

constexpr std::string_view kSaturateSuffix = "_SAT";

constexpr Mnemonic kMnemonics[] = {
    {"ABS", Opcode::abs, "v"},
    {"ADD", Opcode::add, "vv"},
    {"ARL", Opcode::arl, "s", kVertexStage},
    {"CMP", Opcode::cmp, "vvv", kFragmentStage},
    {"COS", Opcode::cos, "s", kFragmentStage},
    {"DP3", Opcode::dp3, "vv"},
    {"DP4", Opcode::dp4, "vv"},
    {"DPH", Opcode::dph, "vv"},
    {"DST", Opcode::dst, "vv"},
    {"EX2", Opcode::ex2, "s"},
    {"EXP", Opcode::exp, "s", kVertexStage},
    {"FLR", Opcode::flr, "v"},
    {"FRC", Opcode::frc, "v"},
    {"KIL", Opcode::kil, "v", kFragmentStage},
    {"LG2", Opcode::lg2, "s"},
    {"LIT", Opcode::lit, "v"},
    {"LOG", Opcode::log, "s", kVertexStage},
    {"LRP", Opcode::lrp, "vvv", kFragmentStage},
    {"MAD", Opcode::mad, "vvv"},
    {"MAX", Opcode::max, "vv"},
    {"MIN", Opcode::min, "vv"},
    {"MOV", Opcode::mov, "v"},
    {"MUL", Opcode::mul, "vv"},
    {"POW", Opcode::pow, "ss"},
    {"RCP", Opcode::rcp, "s"},
    {"RSQ", Opcode::rsq, "s"},
    {"SCS", Opcode::scs, "s", kFragmentStage},
    {"SGE", Opcode::sge, "vv"},
    {"SIN", Opcode::sin, "s", kFragmentStage},
    {"SLT", Opcode::slt, "vv"},
    {"SUB", Opcode::sub, "vv"},
    {"SWZ", Opcode::swz, "x"},
    {"TEX", Opcode::tex, "vt", kFragmentStage},
    {"TXB", Opcode::txb, "vt", kFragmentStage},
    {"TXP", Opcode::txp, "vt", kFragmentStage},
    {"XPD", Opcode::xpd, "vv"},
};

struct TextureTarget {
    std::string_view name;
    TextureShape shape;
    bool shadow = false;
};

constexpr TextureTarget kTextureTargets[] = {
    {"1D", TextureShape::line},
    {"2D", TextureShape::plane},
    {"3D", TextureShape::volume},
    {"CUBE", TextureShape::cube},
    {"RECT", TextureShape::rectangle},
    {"SHADOW1D", TextureShape::line, true},
    {"SHADOW2D", TextureShape::plane, true},
    {"SHADOWRECT", TextureShape::rectangle, true},
};

}  // namespace

const Mnemonic* AssemblyParser::find_mnemonic(std::string_view word) const {
    const bool saturates = stage_ == Stage::fragment && word.ends_with(kSaturateSuffix);
    const Mnemonic* mnemonic =
        find_named(kMnemonics, word.substr(0, word.size() - (saturates ? kSaturateSuffix.size() : 0)));
    if (!mnemonic || (saturates && mnemonic->opcode == Opcode::kil)) return nullptr;
    return (mnemonic->stages & mask_of(stage_)) != 0 ? mnemonic : nullptr;
}

void AssemblyParser::parse_instruction() {
    const Mnemonic* mnemonic = find_mnemonic(in_.peek());
    if (!mnemonic) in_.fail_expected("an instruction, a declaration or END");
    if (code_.instructions.size() == limits_.instructions)
        in_.fail("a program can have only ", limits_.instructions, " instructions");
    AssemblyInstruction instruction{mnemonic->opcode, in_.take().ends_with(kSaturateSuffix)};
    if (instruction.opcode != Opcode::kil) parse_target(instruction);
    for (size_t i = 0; i < mnemonic->sources.size(); ++i) {
        if (instruction.opcode != Opcode::kil) in_.expect(",");
        switch (mnemonic->sources[i]) {
            case 't': parse_texture(instruction); break;
            case 'x': parse_extended_swizzle(instruction.sources[i]); break;
            default: parse_source(instruction.sources[i], mnemonic->sources[i] == 's');
        }
    }
    count(instruction);
    code_.instructions.push_back(instruction);
}

// Empty unless all are components, from one set of letters.
std::vector<uint8_t> AssemblyParser::components_named(std::string_view letters) const {
    const bool as_color = stage_ == Stage::fragment && letters.find_first_not_of("rgba") == std::string_view::npos;
    const std::string_view set = as_color ? "rgba" : "xyzw";
    if (letters.find_first_not_of(set) != std::string_view::npos) return {};
    std::vector<uint8_t> components(letters.size());
    std::ranges::transform(letters, components.begin(), [&](char letter) { return set.find(letter); });
    return components;
}

void AssemblyParser::parse_target(AssemblyInstruction& instruction) {
    instruction.target = in_.peek() == "result" ? add_output(bindings_.parse_output(draw_buffers_)) : take_declared();
    const RegisterFile file = instruction.target.file;
    if (instruction.opcode == Opcode::arl) {
        if (file != RegisterFile::address) in_.fail("ARL writes an address register");
        instruction.mask = 1 << in_.take_member({"x"});
        return;
    }
    if (file != RegisterFile::temporary && file != RegisterFile::output)
        in_.fail("only a temporary or a result can be written");
    if (!in_.accept(".")) return;
    const std::vector<uint8_t> components = components_named(in_.peek());
    if (components.empty() || std::ranges::adjacent_find(components, std::greater_equal<>()) != components.end()) {
        in_.fail_expected("a write mask, with its components in order");
    }
    in_.take();
    instruction.mask = 0;
    for (const uint8_t component : components) instruction.mask |= 1 << component;
}

void AssemblyParser::parse_source(SourceOperand& operand, bool scalar) {
    operand.negate = !in_.accept("+") && in_.accept("-") ? 15 : 0;
    parse_source_register(operand);
    if (!scalar && in_.peek() != ".") return;
    if (!in_.accept(".")) in_.fail_expected("'.' and the component that this instruction takes");
    const std::vector<uint8_t> components = components_named(in_.peek());
    if (components.size() != 1 && (scalar || components.size() != 4))
        in_.fail_expected(scalar ? "one component" : "one component or four");
    in_.take();
    for (size_t i = 0; i < operand.swizzle.size(); ++i) operand.swizzle[i] = components[i % components.size()];
}

void AssemblyParser::parse_source_register(SourceOperand& operand) {
    const std::string_view word = in_.peek();
    if (word == (stage_ == Stage::vertex ? "vertex" : "fragment")) {
        operand.source = add_input(bindings_.parse_input());
    } else if (word == "state" || word == "program" || !in_.at_name()) {
        // What is written out in each instruction counts once.
        const std::vector<Parameter> parameters = bindings_.parse_parameters(false);
        const auto [entry, is_new] = inline_parameters_.try_emplace(parameters[0]);
        if (is_new) entry->second = add_parameters(parameters);
        operand.source = entry->second;
    } else {
        operand.source = take_declared();
    }
    const RegisterFile file = operand.source.file;
    if (file == RegisterFile::output || file == RegisterFile::address) in_.fail(Quoted{word}, " cannot be read");
    if (file == RegisterFile::array) parse_array_subscript(operand);
}

void AssemblyParser::parse_array_subscript(SourceOperand& operand) {
    ParameterArray& array = code_.arrays[operand.source.index];
    in_.expect("[");
    if (in_.at_name()) {
        const Register address = take_declared();
        if (address.file != RegisterFile::address) in_.fail("a subscript is a number or an address register");
        in_.take_member({"x"});
        operand.address = address.index;
        const int sign = in_.accept("+") ? 1 : in_.accept("-") ? -1 : 0;
        if (sign != 0) operand.offset = sign * static_cast<int32_t>(in_.take_integer(limits_.parameters + 1));
        use_relatively(array);
    } else {
        operand.source = {RegisterFile::parameter, array.first + in_.take_integer(array.size)};
    }
    in_.expect("]");
}

void AssemblyParser::use_relatively(ParameterArray& array) {
    if (std::exchange(array.relative, true)) return;
    for (const Parameter& parameter : std::span(code_.parameters).subspan(array.first, array.size)) {
        if (parameter[0].state && !relative_state_.insert(parameter).second)
            in_.fail("arrays with relative addresses bind the same state twice");
    }
}

void AssemblyParser::parse_extended_swizzle(SourceOperand& operand) {
    parse_source_register(operand);
    std::string letters;
    for (size_t i = 0; i < operand.swizzle.size(); ++i) {
        in_.expect(",");
        if (!in_.accept("+") && in_.accept("-")) operand.negate |= 1 << i;
        const std::string_view word = in_.peek();
        if (word == "0" || word == "1") {
            operand.swizzle[i] = word == "0" ? SourceOperand::kZero : SourceOperand::kOne;
        } else {
            const std::vector<uint8_t> components = components_named(letters += word);
            if (word.size() != 1 || components.empty()) in_.fail_expected("0, 1 or a component");
            operand.swizzle[i] = components.back();
        }
        in_.take();
    }
}

void AssemblyParser::parse_texture(AssemblyInstruction& instruction) {
    in_.expect("texture");
    instruction.unit = in_.take_optional_subscript(options_.limits.samplers);
    in_.expect(",");
    const TextureTarget* target = find_named(kTextureTargets, in_.peek());
    if (!target || (target->shape == TextureShape::rectangle && !offers(Extension::arb_texture_rectangle)))
        in_.fail_expected("a texture target");
    if (target->shadow && !shadow_) in_.fail("a shadow target needs OPTION ARB_fragment_program_shadow");
    const SamplerType type{target->shape, false, target->shadow, Base::float32};
    if (program_.textures.size() <= instruction.unit) program_.textures.resize(instruction.unit + 1);
    if (std::exchange(program_.textures[instruction.unit], type).value_or(type) != type) {
        in_.fail("texture unit ", instruction.unit, " is used with two targets");
    }
    in_.take();
}

// An indirection begins where a lookup's coordinates were computed since the last one began.
void AssemblyParser::count(const AssemblyInstruction& instruction) {
    AssemblyCounts& counts = program_.counts;
    ++counts.instructions;
    if (stage_ != Stage::fragment) return;
    const bool is_texture = instruction.opcode == Opcode::kil || samples_texture(instruction.opcode);
    const Register& coordinates = instruction.sources[0].source;
    const bool depends =
        coordinates.file == RegisterFile::temporary && written_since_indirection_.contains(coordinates.index);
    counts.texture_instructions += is_texture ? 1 : 0;
    if (counts.instructions == 1 || (is_texture && depends)) {
        ++counts.texture_indirections;
        written_since_indirection_.clear();
    }
    if (instruction.opcode != Opcode::kil && instruction.target.file == RegisterFile::temporary)
        written_since_indirection_.insert(instruction.target.index);
}

}  // namespace rastrum::glsl
