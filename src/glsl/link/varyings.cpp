// Gives each scalar that passes between stages a port. Shaders are scalar by then, so slots are packed with no gaps.
#include <algorithm>
#include <bitset>

#include "glsl/builtins/variables.h"
#include "glsl/link/linker.h"

namespace rastrum::glsl {
namespace {

// A geometry shader's input has the same ports for each vertex.
void repeat_for_vertices(Global& input, const std::vector<Port>& ports) {
    for (uint32_t i = 0; i < input.components(); ++i) {
        input.ports.push_back(ports[i % ports.size()]);
        input.ports.back().vertex = i / ports.size();
    }
}

Port builtin_port(Stage stage, const Variable& variable, uint32_t scalar) {
    const BuiltinVariable& row = *variable.builtin;
    Port port{row.semantic, static_cast<uint8_t>(row.index + scalar / row.type.rows),
              static_cast<uint8_t>(scalar % row.type.rows)};
    if (stage == Stage::fragment && variable.storage == Storage::input) {
        port.interpolation =
            variable.interpolation.value_or(row.is_color() ? Interpolation::shade_model : Interpolation::smooth);
        port.centroid = variable.centroid;
    }
    return port;
}

class SlotAllocator {
public:
    explicit SlotAllocator(const Limits& limits) : free_components_(limits.varying_components) {}

    void reserve_builtins(const JoinedStage& stage, Storage storage) {
        for (const Global& global : stage.globals.list) {
            if (global.variable->storage != storage || !global.variable->builtin) continue;
            for (const Port& port : global.ports) {
                if (port.semantic != Semantic::varying) continue;
                taken_.set(port.index);
                // Two-sided lighting reads the back colour where the shader names the front one.
                if (port.index < kBackColorSlot && stage.stage == Stage::fragment)
                    taken_.set(port.index + kBackColorSlot);
            }
        }
    }

    Port next(Interpolation interpolation, bool centroid) {
        Port& port = open_[static_cast<size_t>(interpolation)][centroid];
        if (port.semantic == Semantic::none || port.component == 3) {
            port = {Semantic::varying, take_slot(), 0, 0, interpolation, centroid};
        } else {
            ++port.component;
        }
        if (--free_components_ < 0) fail_full();
        return port;
    }

private:
    [[noreturn]] static void fail_full() { fail_link("more varyings pass between two stages than there is room for"); }

    // The compatibility slots come last, since fixed function reads them.
    uint8_t take_slot() {
        for (int i = 0; i < kVaryingSlots; ++i) {
            const int slot = (kFirstFreeSlot + i) % kVaryingSlots;
            if (taken_[slot]) continue;
            taken_.set(slot);
            return slot;
        }
        fail_full();
    }

    int free_components_;
    std::bitset<kVaryingSlots> taken_;
    std::array<std::array<Port, 2>, 3> open_{};
};

std::vector<Port> connect_output(Global& output, SlotAllocator& slots, Interpolation interpolation, bool centroid) {
    std::vector<Port> ports;
    for (uint32_t i = 0; i < output.components(); ++i) {
        ports.push_back(slots.next(interpolation, centroid));
        output.ports.push_back({Semantic::varying, ports.back().index, ports.back().component});
    }
    return ports;
}

}  // namespace

void connect_builtins(JoinedStage& stage) {
    for (Global& global : stage.globals.list) {
        const Variable& variable = *global.variable;
        if (!variable.builtin || variable.storage == Storage::uniform || !global.live) continue;
        std::vector<Port> ports(global.type.components());
        for (uint32_t i = 0; i < ports.size(); ++i) ports[i] = builtin_port(stage.stage, variable, i);
        repeat_for_vertices(global, ports);
    }
}

void link_varyings(JoinedStage& producer, JoinedStage* consumer, std::span<Global* const> captured,
                   const Limits& limits) {
    SlotAllocator slots(limits);
    slots.reserve_builtins(producer, Storage::output);
    if (consumer) slots.reserve_builtins(*consumer, Storage::input);
    for (Global& input : consumer ? std::span(consumer->globals.list) : std::span<Global>()) {
        const Variable& variable = *input.variable;
        if (variable.storage != Storage::input || variable.builtin || !input.live) continue;
        Global& output = *producer.globals.find(variable, Storage::output);
        if (output.usage.writes == 0) continue;
        const bool interpolates = consumer->stage == Stage::fragment;
        const Interpolation interpolation =
            interpolates ? variable.interpolation.value_or(Interpolation::smooth) : Interpolation::smooth;
        repeat_for_vertices(input, connect_output(output, slots, interpolation, interpolates && variable.centroid));
    }
    for (Global* output : captured) {
        if (output->ports.empty()) connect_output(*output, slots, Interpolation::flat, false);
    }
}

}  // namespace rastrum::glsl
