// Locations of attributes and of fragment outputs.
#include <algorithm>

#include "glsl/builtins/variables.h"
#include "glsl/link/linker.h"

namespace rastrum::glsl {
namespace {

struct Located {
    Global* global;
    int location = -1;
    int index = 0;

    // Each column of each element takes one location.
    int count() const { return static_cast<int>(global->type.array_size() * global->type.columns); }
    Quoted name() const { return {global->variable->name}; }
};

std::vector<Located> find_declared(JoinedStage& stage, Storage storage, std::span<const Binding> bindings) {
    std::vector<Located> found;
    for (Global& global : stage.globals.list) {
        const Variable& variable = *global.variable;
        if (variable.storage != storage || variable.builtin) continue;
        Located& entry = found.emplace_back(Located{&global, variable.location, variable.index});
        for (const Binding& binding : bindings) {
            const auto [array, element] = split_subscript(binding.name);
            if (variable.location >= 0 || array != variable.name || element.value_or(0) != 0) continue;
            entry.location = binding.location;
            entry.index = binding.index;
        }
    }
    return found;
}

std::vector<Located> find_active(JoinedStage& stage, Storage storage, std::span<const Binding> bindings) {
    std::vector<Located> found = find_declared(stage, storage, bindings);
    std::erase_if(found, [](const Located& entry) { return !entry.global->live; });
    return found;
}

class LocationSet {
public:
    LocationSet(int limit, bool may_alias) : limit_(limit), may_alias_(may_alias) {}

    void reserve(int location) { taken_ |= uint64_t{1} << location; }

    void claim(const Located& entry) {
        if (entry.location > limit_ - entry.count())
            fail_link(entry.name(), " does not fit in the ", limit_, " locations that there are");
        if ((taken_ & bits(entry)) != 0 && !may_alias_)
            fail_link(entry.name(), " shares its location with another variable");
        taken_ |= bits(entry);
    }

    // Larger ones first, as they need runs of free locations.
    void place_the_rest(std::span<Located> entries, bool largest_first) {
        std::vector<Located*> waiting;
        for (Located& entry : entries) {
            if (entry.location < 0) waiting.push_back(&entry);
        }
        if (largest_first) std::ranges::stable_sort(waiting, std::greater<>(), &Located::count);
        for (Located* entry : waiting) {
            entry->location = 0;
            while (entry->location <= limit_ - entry->count() && (taken_ & bits(*entry)) != 0) ++entry->location;
            claim(*entry);
        }
    }

private:
    static uint64_t bits(const Located& entry) { return ((uint64_t{1} << entry.count()) - 1) << entry.location; }

    int limit_;
    bool may_alias_;
    uint64_t taken_ = 0;
};

ProgramVariable connect(const Located& entry, Semantic semantic) {
    Global& global = *entry.global;
    for (uint32_t i = 0; i < global.components(); ++i) {
        global.ports.push_back({semantic, static_cast<uint8_t>(entry.location + i / global.type.rows),
                                static_cast<uint8_t>(i % global.type.rows)});
    }
    return {std::string(global.variable->name), global.type, entry.location, entry.index};
}

// GLSL ES 3.00 forbids aliasing even among attributes that are never read.
void refuse_aliased_attributes(JoinedStage& stage, const LinkOptions& options) {
    LocationSet locations(options.limits.attributes, false);
    for (const Located& attribute : find_declared(stage, Storage::input, options.attributes)) {
        if (attribute.location >= 0) locations.claim(attribute);
    }
}

}  // namespace

void link_attributes(JoinedStage& stage, const LinkOptions& options, Program& program) {
    std::vector<Located> attributes = find_active(stage, Storage::input, options.attributes);
    if (stage.es && stage.version >= 300) refuse_aliased_attributes(stage, options);
    LocationSet locations(options.limits.attributes, true);
    for (const Located& attribute : attributes) {
        if (attribute.location >= 0) locations.claim(attribute);
    }
    for (const Global& global : stage.globals.list) {
        const BuiltinVariable* builtin = global.variable->builtin;
        if (!builtin || builtin->storage != Storage::input || !global.live) continue;
        if (builtin->semantic == Semantic::conventional_attribute) locations.reserve(builtin->index);
        program.attributes.push_back({std::string(builtin->name), global.type});
    }
    locations.place_the_rest(attributes, true);
    for (const Located& attribute : attributes) program.attributes.push_back(connect(attribute, Semantic::attribute));
}

void link_outputs(JoinedStage& stage, const LinkOptions& options, Program& program) {
    std::vector<Located> outputs = find_active(stage, Storage::output, options.outputs);
    const Limits& limits = options.limits;
    const bool dual_source = std::ranges::any_of(outputs, &Located::index);
    const int limit = dual_source ? limits.dual_source_draw_buffers : limits.draw_buffers;
    LocationSet first(limit, false), second(limit, false);
    for (const Located& output : outputs) {
        if (output.location >= 0) (output.index == 0 ? first : second).claim(output);
    }
    first.place_the_rest(outputs, false);
    for (const Located& output : outputs) {
        program.outputs.push_back(connect(output, output.index == 0 ? Semantic::color : Semantic::second_color));
    }
}

}  // namespace rastrum::glsl
