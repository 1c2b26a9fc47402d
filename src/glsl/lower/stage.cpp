#include "base/float_environment.h"
#include "glsl/lower/lowerer.h"

namespace rastrum::glsl {

void lower(const LinkedStage& stage, Host& host) {
    const StandardFloatEnvironment environment;
    Lowerer(stage, host).run();
}

Lowerer::Lowerer(const LinkedStage& stage, Host& host) : stage_(&stage), code_(stage.code.get()), host_(&host) {
    std::vector<Store*> globals(code_->globals.size());
    for (size_t i = 0; i < globals.size(); ++i) {
        if (code_->globals[i].live) globals[i] = make_global_store(code_->globals[i]);
    }
    for (const Unit& unit : code_->units) {
        std::vector<Store*>& stores = stores_.emplace_back(unit.globals.size());
        for (size_t id = 0; id < stores.size(); ++id) {
            if (unit.globals[id] >= 0) stores[id] = globals[unit.globals[id]];
        }
    }
    if (code_->discards) discarded_.emplace(ir::Bool(false));
}

Store* Lowerer::make_global_store(const Global& global) {
    const Variable& variable = *global.variable;
    if (variable.read_only) {
        const Store::Kind kind = variable.is_constant                 ? Store::Kind::constants
                                 : variable.storage == Storage::input ? Store::Kind::input
                                                                      : Store::Kind::uniform;
        return arena_.make<Store>(Store{.kind = kind, .constants = variable.value, .global = &global});
    }
    Usage usage = global.usage;
    usage.written_in_branch |= usage.writes > 0 && code_->main.function->returns_in_branch;
    Store* store = places_.make_store(global.type, std::max(global.instances, 1U), usage,
                                      places_.constants(global.type, variable.value));
    store->global = &global;
    store->written = arena_.array<bool>(global.ports.size());
    if (!global.ports.empty() && global.usage.writes > 0) outputs_.push_back(store);
    return store;
}

void Lowerer::run() {
    for (const Unit& unit : code_->units) inline_body(unit.callees[0]);
    inline_body(code_->main);
    if (code_->stage != Stage::geometry) write_outputs();
}

void Lowerer::write_outputs() {
    // In a geometry shader's loop, a write may come later in the text than the vertex that it is for.
    const bool write_all = code_->stage == Stage::geometry;
    for (Store* store : outputs_) {
        const std::vector<Port>& ports = store->global->ports;
        for (uint32_t i = 0; i < ports.size(); ++i) {
            if (!write_all && !store->written[i]) continue;
            host_->write(ports[i], ir::F32(places_.load({.store = store, .type = kFloat, .offset = i})[0]));
        }
    }
}

}  // namespace rastrum::glsl
