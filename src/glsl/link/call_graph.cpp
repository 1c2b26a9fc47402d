#include <algorithm>
#include <unordered_map>

#include "glsl/link/linker.h"

namespace rastrum::glsl {
namespace {

constexpr uint32_t kCallDepth = 2;  // What inlining a call adds to the nesting.

bool same_signature(const Function& a, const Function& b) {
    return std::ranges::equal(a.parameters, b.parameters, matches, &Variable::type, &Variable::type);
}

std::string signature_key(const Function& function) {
    std::string key(function.name);
    for (const Variable* parameter : function.parameters) key += join(",", type_name(parameter->type));
    return key;
}

void check_prototype(const Function& prototype, const Function& definition) {
    const auto same_direction = [](const Variable* a, const Variable* b) {
        return a->copies_in == b->copies_in && a->copies_out == b->copies_out;
    };
    if (!same_signature(prototype, definition) || !matches(prototype.result, definition.result) ||
        !std::ranges::equal(prototype.parameters, definition.parameters, same_direction)) {
        fail_link("function ", Quoted{prototype.name}, " is declared in one way and defined in another");
    }
}

// Points each definition at itself.
void list_definitions(JoinedStage& stage) {
    for (uint32_t index = 0; index < stage.units.size(); ++index) {
        Unit& unit = stage.units[index];
        for (const Function& function : unit.shader->functions) {
            unit.callees.push_back({index, function.defined ? &function : nullptr});
            if (function.defined && function.name == "main") stage.main = unit.callees.back();
        }
    }
    if (!stage.main.function) fail_link("the ", stage.stage, " has no function 'main'");
}

void resolve_between_shaders(JoinedStage& stage) {
    std::unordered_map<std::string, Callee> definitions;
    for (const Unit& unit : stage.units) {
        for (const Callee& callee : std::span(unit.callees).subspan(1)) {
            if (callee.function && !definitions.emplace(signature_key(*callee.function), callee).second) {
                fail_link("function ", Quoted{callee.function->name}, " is defined in more than one ", stage.stage);
            }
        }
    }
    for (Unit& unit : stage.units) {
        for (const Function& function : unit.shader->functions) {
            const auto found = function.defined ? definitions.end() : definitions.find(signature_key(function));
            if (found == definitions.end()) continue;
            check_prototype(function, *found->second.function);
            unit.callees[function.id] = found->second;
        }
    }
}

class CallGraph {
public:
    explicit CallGraph(JoinedStage& stage) : stage_(stage) {
        for (const Unit& unit : stage.units) marks_.emplace_back(unit.callees.size(), Mark::unseen);
    }

    // Works out its cost and depth. While `live`, what it reaches must be defined, and its globals become live.
    const Callee& visit(const Callee& reference, bool live, uint32_t level = 0) {
        const Function& function = *reference.function;
        Unit& unit = stage_.units[reference.unit];
        Callee& self = unit.callees[function.id];
        Mark& mark = marks_[reference.unit][function.id];
        if (mark == Mark::done) return self;
        if (mark == Mark::open)
            fail_link("function ", Quoted{function.name}, " calls itself, directly or through others");
        check_depth(level * kCallDepth);
        mark = Mark::open;
        self.cost = function.cost;
        for (const Function* called : function.calls) {
            const Callee& target = unit.callees[called->id];
            if (!target.function && live)
                fail_link("function ", Quoted{called->name}, " is called, but no ", stage_.stage, " defines it");
            if (!target.function) continue;
            const Callee& callee = visit(target, live, level + 1);
            self.cost = std::min(self.cost + callee.cost + 1, kMaxOperations + 1);
            self.depth = std::max(self.depth, callee.depth);
        }
        self.depth += function.depth + kCallDepth;
        if (live) mark_live(unit, function);
        mark = Mark::done;
        return self;
    }

    static void check_depth(uint32_t depth) {
        if (depth > kMaxInlinedNesting)
            fail_link("calls, statements and expressions are nested more than ", kMaxInlinedNesting, " deep");
    }

private:
    enum class Mark : uint8_t { unseen, open, done };

    void mark_live(const Unit& unit, const Function& function) {
        stage_.discards |= function.discards;
        for (const Variable* variable : function.globals) stage_.globals.list[unit.globals[variable->id]].live = true;
    }

    JoinedStage& stage_;
    std::vector<std::vector<Mark>> marks_;
};

}  // namespace

void join_functions(JoinedStage& stage) {
    list_definitions(stage);
    if (stage.units.size() > 1) resolve_between_shaders(stage);
    CallGraph graph(stage);
    uint64_t cost = 0;
    const auto visit_root = [&](const Callee& root) {
        const Callee& visited = graph.visit(root, true);
        CallGraph::check_depth(visited.depth);
        cost += visited.cost;
    };
    visit_root(stage.main);
    for (const Unit& unit : stage.units) visit_root(unit.callees[0]);
    if (cost > kMaxOperations)
        fail_link("the ", stage.stage, " has more than ", kMaxOperations, " operations once its calls are inlined");
    // Recursion is an error even where nothing reaches it. This also gives each prototype its definition's cost.
    for (Unit& unit : stage.units) {
        for (Callee& callee : unit.callees) {
            if (callee.function) callee = graph.visit(callee, false);
        }
    }
}

}  // namespace rastrum::glsl
