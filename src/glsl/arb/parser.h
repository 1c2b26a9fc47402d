#pragma once

#include <map>
#include <set>
#include <unordered_map>

#include "glsl/arb/bindings.h"

namespace rastrum::glsl {

struct Mnemonic;

class AssemblyParser {
public:
    AssemblyParser(Scanner& scanner, Stage stage, const Options& options, const AssemblyLimits& limits,
                   AssemblyProgram& program, AssemblyCode& code);

    void parse();

private:
    // parser.cpp
    bool offers(Extension extension) const { return (options_.extensions & mask_of(extension)) != 0; }
    void parse_option();
    bool apply_fragment_option(std::string_view name);
    bool parse_declaration();
    std::string_view take_new_name();
    Register take_declared();
    void parse_registers(RegisterFile file, uint32_t& count, uint32_t limit);
    Register parse_array();
    Register add_input(const PortRegister& input);
    Register add_output(const PortRegister& output);
    Register add_parameters(const std::vector<Parameter>& parameters);
    void add_option_bindings();

    // instructions.cpp
    const Mnemonic* find_mnemonic(std::string_view word) const;
    void parse_instruction();
    void parse_target(AssemblyInstruction& instruction);
    void parse_source(SourceOperand& operand, bool scalar);
    void parse_source_register(SourceOperand& operand);
    void parse_array_subscript(SourceOperand& operand);
    void use_relatively(ParameterArray& array);
    void parse_extended_swizzle(SourceOperand& operand);
    std::vector<uint8_t> components_named(std::string_view letters) const;
    void parse_texture(AssemblyInstruction& instruction);
    void count(const AssemblyInstruction& instruction);

    Scanner& in_;
    Stage stage_;
    const Options& options_;
    const AssemblyLimits& limits_;
    AssemblyProgram& program_;
    AssemblyCode& code_;
    BindingParser bindings_;
    std::unordered_map<std::string_view, Register> names_;
    std::map<Parameter, Register> inline_parameters_;
    std::set<Parameter> relative_state_;
    std::set<uint32_t> written_since_indirection_;
    std::string_view precision_hint_;
    bool draw_buffers_ = false;
    bool shadow_ = false;
};

// storage.cpp: gives each parameter its words in the uniform storage.
void lay_out_parameters(AssemblyCode& code, AssemblyProgram& program);

}  // namespace rastrum::glsl
