#include <algorithm>

#include "glsl/link/linker.h"

namespace rastrum::glsl {
namespace {

std::string block_key(std::string_view name, Storage storage) { return join(static_cast<int>(storage), name); }

std::string global_key(const Variable& variable, Storage storage) {
    return variable.block ? join(block_key(variable.block->name, storage), ".", variable.name)
                          : std::string(variable.name);
}

void merge_usage(Usage& usage, const Usage& other) {
    usage.max_index = std::max(usage.max_index, other.max_index);
    usage.writes += other.writes;
    usage.whole_uses += other.whole_uses;
    usage.referenced |= other.referenced;
    usage.written_in_branch |= other.written_in_branch;
    usage.indexed |= other.indexed;
}

// An array without a size takes the other's. Says whether they agree.
bool merge_length(uint32_t& length, uint32_t other, int max_index) {
    if (length == Type::kUnsized && other != 0) length = other;
    if (length != other && (other != Type::kUnsized || length == 0)) return false;
    return length == 0 || max_index < int64_t{length};
}

void check_same_qualifiers(const Variable& a, const Variable& b) {
    const Quoted name{a.name};
    if (a.storage != b.storage || a.is_constant != b.is_constant)
        fail_link(name, " is declared with different storage qualifiers");
    if (a.has_initializer && b.has_initializer && (a.value.empty() || !std::ranges::equal(a.value, b.value))) {
        fail_link(name, " has initializers that are not the same constant");
    }
    if (a.builtin && !(a.redeclared && b.redeclared)) return;
    if (a.invariant != b.invariant || a.centroid != b.centroid || a.interpolation != b.interpolation) {
        fail_link(name, " is declared with different qualifiers");
    }
    if (a.location >= 0 && b.location >= 0 && (a.location != b.location || a.index != b.index)) {
        fail_link(name, " is declared with different locations");
    }
}

void merge(Global& global, const Global& other) {
    const Variable &first = *global.variable, &second = *other.variable;
    merge_usage(global.usage, other.usage);
    global.live |= other.live;
    const Type earlier = global.type;
    if (!matches(earlier.without_array(), other.type.without_array()) ||
        !merge_length(global.type.length, other.type.length, global.usage.max_index)) {
        fail_link(Quoted{first.name}, " is declared as ", earlier, " and as ", other.type,
                  ", or subscripted past its size");
    }
    check_same_qualifiers(first, second);
    if (second.has_initializer || second.redeclared || second.location >= 0) global.variable = &second;
}

bool same_block(const Block& a, const Block& b) {
    const bool same_instance =
        a.storage == Storage::uniform ? a.instance.empty() == b.instance.empty() : a.instance == b.instance;
    return same_instance && a.packing == b.packing && (a.name == "gl_PerVertex" || same_members(a, b));
}

}  // namespace

uint32_t Globals::add(const Global& global) {
    const auto next = static_cast<uint32_t>(list.size());
    const Variable& variable = *global.variable;
    const uint32_t index = variable.storage == Storage::local
                               ? next
                               : by_name_.try_emplace(global_key(variable, variable.storage), next).first->second;
    if (index == next) {
        list.push_back(global);
    } else {
        merge(list[index], global);
    }
    return index;
}

void Globals::add(const JoinedBlock& block) {
    const Block& declaration = *block.declaration;
    const auto [entry, is_new] =
        blocks_by_name_.try_emplace(block_key(declaration.name, declaration.storage), blocks.size());
    if (is_new) return blocks.push_back(block);
    JoinedBlock& earlier = blocks[entry->second];
    earlier.max_index = std::max(earlier.max_index, block.max_index);
    if (!same_block(*earlier.declaration, declaration) ||
        !merge_length(earlier.length, block.length, earlier.max_index)) {
        fail_link("the declarations of block ", Quoted{declaration.name}, " differ");
    }
}

Global* Globals::find(const Variable& variable, Storage storage) {
    const auto found = by_name_.find(global_key(variable, storage));
    return found != by_name_.end() && list[found->second].variable->storage == storage ? &list[found->second] : nullptr;
}

JoinedBlock* Globals::find_block(std::string_view name, Storage storage) {
    const auto found = blocks_by_name_.find(block_key(name, storage));
    return found == blocks_by_name_.end() ? nullptr : &blocks[found->second];
}

const Global* JoinedStage::builtin(std::string_view name) const {
    const auto found = std::ranges::find_if(
        globals.list, [&](const Global& global) { return global.variable->name == name && !global.variable->block; });
    return found == globals.list.end() ? nullptr : &*found;
}

bool same_members(const Block& a, const Block& b) {
    return std::ranges::equal(a.members, b.members, [](const Variable* x, const Variable* y) {
        return x->name == y->name && x->row_major == y->row_major &&
               x->interpolation.value_or(Interpolation::smooth) == y->interpolation.value_or(Interpolation::smooth);
    });
}

void settle_size(Global& global) {
    if (global.type.is_unsized()) global.type.length = std::max(global.usage.max_index + 1, 1);
}

}  // namespace rastrum::glsl
