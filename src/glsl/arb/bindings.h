// The names of attributes, results and parameters: §2.14.3 of ARB_vertex_program and §3.11.3 of ARB_fragment_program.
#pragma once

#include <vector>

#include "glsl/arb/code.h"
#include "glsl/arb/scanner.h"

namespace rastrum::glsl {

class BindingParser {
public:
    BindingParser(Scanner& scanner, Stage stage, const Limits& limits, const AssemblyLimits& assembly_limits)
        : in_(scanner), stage_(stage), limits_(limits), assembly_limits_(assembly_limits) {}

    PortRegister parse_input();
    PortRegister parse_output(bool draw_buffers);
    // Only an array takes `many`: a range, or a whole matrix.
    std::vector<Parameter> parse_parameters(bool many);

private:
    using Parameters = std::vector<Parameter>;

    uint32_t color_choice();
    uint32_t face();
    PortRegister vertex_input();
    PortRegister fragment_input();
    Parameter constant();
    Parameters program_parameters(bool many);
    Parameters matrix_rows(bool many);
    std::pair<uint32_t, uint32_t> range(uint32_t limit, bool many);
    Parameter state_vector();
    Parameter material();
    Parameter light();
    Parameter light_model();
    Parameter light_product();
    Parameter texture_generation();

    Scanner& in_;
    Stage stage_;
    const Limits& limits_;
    const AssemblyLimits& assembly_limits_;
};

// Four consecutive words of an element of some state.
Parameter state_words(State state, uint32_t element, uint32_t first);
Parameter matrix_row(State state, MatrixForm form, uint32_t element, uint32_t row);

}  // namespace rastrum::glsl
