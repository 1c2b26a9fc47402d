// The names by which the API knows a program's variables.
#include <algorithm>

#include "glsl/link/linker.h"
#include "glsl/text/characters.h"
#include "glsl/text/table.h"

namespace rastrum::glsl {
namespace {

// How many locations lie between the start of a variable and the element named, or -1 if it has none such.
int element_offset(const Type& type, std::optional<uint32_t> element) {
    if (!element) return 0;
    return *element < type.length ? static_cast<int>(*element) : -1;
}

int find_uniform(const Program& program, std::string_view array) {
    const auto found = std::ranges::find_if(program.uniforms, [&](const Uniform& uniform) {
        constexpr size_t kSubscriptSize = std::string_view("[0]").size();
        return uniform.name.size() == array.size() + (uniform.type.is_array() ? kSubscriptSize : 0) &&
               uniform.name.starts_with(array);
    });
    return found == program.uniforms.end() ? -1 : static_cast<int>(found - program.uniforms.begin());
}

int variable_location(std::span<const ProgramVariable> variables, std::string_view name) {
    const auto [array, element] = split_subscript(name);
    const ProgramVariable* variable = find_named(variables, array);
    const int offset = variable && variable->location >= 0 ? element_offset(variable->type, element) : -1;
    return offset < 0 ? -1 : variable->location + offset * variable->type.columns;
}

}  // namespace

void for_each_leaf(const std::string& name, const Type& type, MemoryLayout layout, uint32_t offset, LeafVisitor visit) {
    if (name.size() > kMaxUniformNameLength)
        fail_link("the full name ", Quoted{name}, " has more than ", kMaxUniformNameLength, " characters");
    if (!type.structure) return visit(name, type, offset);
    if (type.is_array()) {
        const uint32_t stride = layout.element_stride(type);
        for (uint32_t i = 0; i < type.length; ++i)
            for_each_leaf(join(name, "[", i, "]"), type.element(), layout, offset + i * stride, visit);
        return;
    }
    for (const Field& field : type.structure->fields) {
        offset = layout.place(offset, field.type);
        for_each_leaf(join(name, ".", field.name), field.type, layout, offset, visit);
        offset += layout.size(field.type);
    }
}

SubscriptedName split_subscript(std::string_view name) {
    const size_t open = name.rfind('[');
    if (!name.ends_with(']') || open == std::string_view::npos) return {name};
    const std::string_view digits = name.substr(open + 1, name.size() - open - 2);
    const auto element = parse_digits(digits);
    if (!element || *element > kMaxComponents || (digits.size() > 1 && digits[0] == '0')) return {name};
    return {name.substr(0, open), static_cast<uint32_t>(*element)};
}

int Program::uniform_index(std::string_view name) const {
    const auto [array, element] = split_subscript(name);
    const int index = find_uniform(*this, array);
    return index >= 0 && element_offset(uniforms[index].type, element) == 0 ? index : -1;
}

int Program::uniform_location(std::string_view name) const {
    const auto [array, element] = split_subscript(name);
    const int index = find_uniform(*this, array);
    const int offset = index >= 0 && uniforms[index].location >= 0 ? element_offset(uniforms[index].type, element) : -1;
    return offset < 0 ? -1 : uniforms[index].location + offset;
}

int Program::block_index(std::string_view name) const {
    const UniformBlock* block = find_named(blocks, name);
    if (!block) block = find_named(blocks, join(name, "[0]"));
    return block ? static_cast<int>(block - blocks.data()) : -1;
}

int Program::attribute_location(std::string_view name) const { return variable_location(attributes, name); }

int Program::output_location(std::string_view name) const { return variable_location(outputs, name); }

int Program::output_index(std::string_view name) const {
    return output_location(name) < 0 ? -1 : find_named(outputs, split_subscript(name).array)->index;
}

}  // namespace rastrum::glsl
