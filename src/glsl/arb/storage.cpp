#include <algorithm>
#include <map>

#include "glsl/arb/parser.h"

namespace rastrum::glsl {
namespace {

constexpr uint32_t kStorageWordBytes = sizeof(uint32_t);

void place_state(AssemblyCode& code, AssemblyProgram& program) {
    std::map<std::pair<State, MatrixForm>, StateUniform> used;
    for (const Parameter& parameter : code.parameters) {
        for (const ParameterWord& word : parameter) {
            if (!word.state) continue;
            StateUniform& uniform =
                used.try_emplace({*word.state, word.form}, StateUniform{*word.state, word.form}).first->second;
            uniform.elements = std::max(uniform.elements, word.value / state_size(uniform.state) + 1);
        }
    }
    std::vector<uint32_t>& storage = program.uniform_storage;
    for (auto& [key, uniform] : used) {
        uniform.offset = storage.size() * kStorageWordBytes;
        storage.resize(storage.size() + uniform.elements * state_size(uniform.state));
        program.state.push_back(uniform);
    }
    for (Parameter& parameter : code.parameters) {
        for (ParameterWord& word : parameter) {
            if (word.state) word.offset = used[{*word.state, word.form}].offset / kStorageWordBytes + word.value;
        }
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
