#include <algorithm>
#include <utility>

#include "glsl/builtins/operators.h"
#include "glsl/builtins/textures.h"
#include "glsl/lower/lowerer.h"

namespace rastrum::glsl {

std::span<Scalars> Lowerer::evaluate_all(std::span<Expr* const> operands) {
    const std::span<Scalars> values = arena_.array<Scalars>(operands.size());
    for (size_t i = 0; i < operands.size(); ++i) values[i] = evaluate(*operands[i]);
    return values;
}

Scalars Lowerer::evaluate_builtin(const Expr& expr) {
    const BuiltinFunction& function = *expr.builtin;
    if (function.effect == BuiltinFunction::Effect::emit_vertex) {
        write_outputs();
        host_->emit_vertex();
    }
    if (function.effect == BuiltinFunction::Effect::end_primitive) host_->end_primitive();
    if (!function.emit) return {};
    const bool writes_last = function.signatures.ends_with('&');
    auto& call = *arena_.make<BuiltinCall>(BuiltinCall{.type = expr.operands[0]->type, .result = allocate(expr.type)});
    std::ranges::copy(evaluate_all(expr.operands.first(expr.operands.size() - (writes_last ? 1 : 0))),
                      call.arguments.begin());
    if (writes_last) call.written = allocate(expr.operands.back()->type);
    function.emit(call);
    if (writes_last) places_.store(*locate(*expr.operands.back()), call.written);
    return call.result;
}

Scalars Lowerer::evaluate_texture(const Expr& expr) { return sample(expr, evaluate_all(expr.operands)); }

[[gnu::noinline]] Scalars Lowerer::sample(const Expr& expr, std::span<const Scalars> arguments) {
    TextureRequest request = make_texture_request(code_->stage, expr, arguments);
    const ir::U32 sampler(arguments[0][0]);
    const std::optional<uint32_t> known = known_(sampler.id);
    const Place result{places_.make_store(expr.type, 1, {.written_in_branch = !known}, {}), expr.type};
    const auto look_up = [&] {
        const ir::Vec4 texel = host_->texture(request);
        const std::array ids{texel[0].id, texel[1].id, texel[2].id, texel[3].id};
        places_.store(result, ids);
    };
    for (const Sampler& candidate : stage_->samplers) {
        const uint32_t word = candidate.offset / sizeof(uint32_t);
        if (known == word) look_up();
        if (!known && candidate.type == request.type) ir::if_then(sampler == word, look_up);
        ++request.sampler;
    }
    return places_.load(result);
}

Scalars Lowerer::evaluate_call(const Expr& expr) {
    const Callee& callee = code_->units[frame_.unit].callees[expr.function->id];
    const std::span<Variable*> parameters = callee.function->parameters;
    const std::span<Place*> targets = arena_.array<Place*>(parameters.size());
    const std::span<Scalars> values = arena_.array<Scalars>(parameters.size());
    for (size_t i = 0; i < parameters.size(); ++i) {
        if (parameters[i]->copies_out) targets[i] = locate(*expr.operands[i]);
        if (parameters[i]->copies_in) values[i] = targets[i] ? places_.load(*targets[i]) : evaluate(*expr.operands[i]);
    }
    // Only now, since an argument may call the same function.
    std::vector<Store*>& stores = stores_[callee.unit];
    for (size_t i = 0; i < parameters.size(); ++i) {
        Usage usage = parameters[i]->usage;
        usage.written_in_branch |= targets[i] && callee.function->returns_in_branch;
        stores[parameters[i]->id] = places_.make_store(parameters[i]->type, 1, usage, values[i]);
    }
    const Scalars result = inline_body(callee);
    for (size_t i = 0; i < parameters.size(); ++i) {
        if (targets[i]) copy_out(*parameters[i], stores[parameters[i]->id], *targets[i]);
    }
    return result;
}

[[gnu::noinline]] void Lowerer::copy_out(const Variable& parameter, Store* source, const Place& target) {
    const std::span<ir::ValueId> value = arena_.copy(places_.load({source, parameter.type}));
    for (ir::ValueId& scalar : value) scalar = scalar_convert(parameter.type.base, target.type.base, scalar);
    places_.store(target, value);
}

Scalars Lowerer::inline_body(const Callee& callee) {
    const Function& function = *callee.function;
    const Frame caller = std::exchange(frame_, {callee.unit, &function});
    Place* result = frame_.result = arena_.make<Place>(nullptr, function.result);
    result->store = places_.make_store(function.result, 1, {.written_in_branch = function.returns_in_branch}, {});
    in_block(frame_.end, function.returns_in_branch, [&] { run_list(function.body); });
    frame_ = caller;
    return function.result.is_void() ? Scalars{} : places_.load(*result);
}

}  // namespace rastrum::glsl
