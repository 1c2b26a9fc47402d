#include <algorithm>
#include <map>
#include <tuple>

#include "glsl/arb/parser.h"

namespace rastrum::glsl {
namespace {

constexpr uint32_t kStorageWordBytes = sizeof(uint32_t);

// One element of an array of state.
using StateElement = std::tuple<State, MatrixForm, uint32_t>;

StateElement element_of(State state, const ParameterWord& word) {
    return {state, word.form, word.value / state_size(state)};
}

// Programs often declare far more than they read.
std::vector<bool> find_read_parameters(const AssemblyCode& code) {
    std::vector<bool> read(code.parameters.size());
    for (const AssemblyInstruction& instruction : code.instructions) {
        for (const SourceOperand& operand : instruction.sources) {
            if (operand.source.file == RegisterFile::parameter) read[operand.source.index] = true;
        }
    }
    for (const ParameterArray& array : code.arrays) {
        if (array.relative) std::fill_n(read.begin() + array.first, array.size, true);
    }
    if (code.fog != FogOption::none) std::fill_n(read.begin() + code.fog_parameters, 2, true);
    return read;
}

// Gives the word where it starts. Elements that come in order join in one run.
uint32_t place_element(const StateElement& element, AssemblyProgram& program) {
    const auto [state, form, index] = element;
    const auto start = static_cast<uint32_t>(program.uniform_storage.size());
    program.uniform_storage.resize(start + state_size(state));
    StateUniform* const last = program.state.empty() ? nullptr : &program.state.back();
    if (last && element == StateElement{last->state, last->form, last->first + last->elements}) {
        ++last->elements;
    } else {
        program.state.push_back({state, form, start * kStorageWordBytes, 1, index});
    }
    return start;
}

void place_state(AssemblyCode& code, AssemblyProgram& program) {
    const std::vector<bool> read = find_read_parameters(code);
    std::map<StateElement, std::vector<ParameterWord*>> readers;
    for (size_t i = 0; i < read.size(); ++i) {
        for (ParameterWord& word : code.parameters[i]) {
            if (read[i] && word.state) readers[element_of(*word.state, word)].push_back(&word);
        }
    }
    for (const auto& [element, words] : readers) {
        const uint32_t start = place_element(element, program), size = state_size(std::get<State>(element));
        for (ParameterWord* word : words) word->offset = start + word->value % size;
    }
}

void place_array(std::span<Parameter> elements, ParameterArray& array, std::vector<uint32_t>& storage) {
    std::vector<uint32_t> offsets;
    for (Parameter& parameter : elements) {
        for (ParameterWord& word : parameter) {
            if (!word.state) {
                word.offset = storage.size();
                storage.push_back(word.value);
            }
            offsets.push_back(word.offset * kStorageWordBytes);
        }
    }
    const auto has_gap = [](uint32_t a, uint32_t b) { return b != a + kStorageWordBytes; };
    if (std::ranges::adjacent_find(offsets, has_gap) == offsets.end()) return;
    array.table = storage.size();
    storage.insert(storage.end(), offsets.begin(), offsets.end());
}

}  // namespace

void lay_out_parameters(AssemblyCode& code, AssemblyProgram& program) {
    place_state(code, program);
    for (ParameterArray& array : code.arrays) {
        if (array.relative)
            place_array(std::span(code.parameters).subspan(array.first, array.size), array, program.uniform_storage);
    }
}

}  // namespace rastrum::glsl
