#include "jit/allocator.h"

#include <algorithm>
#include <bit>

namespace rastrum::jit {
namespace {

using ir::kNoId;

constexpr RegisterSet only(Register index) { return RegisterSet{1} << index; }

template <class Function>
void for_each_register(RegisterSet set, Function function) {
    for (; set != 0; set &= set - 1) function(Register(std::countr_zero(set)));
}

// Appends moves that are meant to happen at once, in an order that has that effect. A cycle goes through memory.
void sequence_moves(std::vector<Transfer> moves, std::vector<Transfer>& plan, std::vector<Transfer>& loads) {
    while (!moves.empty()) {
        auto next = std::find_if(moves.begin(), moves.end(), [&](const Transfer& move) {
            return std::none_of(moves.begin(), moves.end(),
                                [&](const Transfer& other) { return other.from == move.to; });
        });
        if (next == moves.end()) {
            next = moves.begin();
            loads.push_back({next->value, kInMemory, next->to});
            next->to = kInMemory;
        }
        plan.push_back(*next);
        moves.erase(next);
    }
}

}  // namespace

Allocator::Allocator(const ir::Program& program, const ir::Flow& flow, std::span<const Sweep> sweeps, RegisterFile file,
                     Mover& mover)
    : program_(program),
      file_(file),
      mover_(mover),
      last_(ir::last_uses(program, flow)),
      endings_(last_),
      users_(program),
      uses_seen_(program.size()),
      registers_(program.size(), kInMemory),
      slots_(program.size(), kNoId),
      is_carried_(program.size()),
      labels_(program.label_count) {
    for (const Sweep& sweep : sweeps)
        for (Id id = sweep.begin; id < sweep.end; ++id) is_carried_[id] = last_[id] >= sweep.end;
}

void Allocator::begin(Id position) {
    now_ = position;
    for (const Id operand : program_[now_].operands()) ++uses_seen_[operand];
    next_control_ = std::max(next_control_, now_);
    while (next_control_ < program_.size() && !is_control(program_[next_control_].op)) ++next_control_;
}

void Allocator::finish() {
    pinned_ = 0;
    for (const Id operand : program_[now_].operands())
        if (in_register(operand) && dies(operand)) release(operand);
    endings_.for_each_at(now_, [&](Id value) {
        release(value);
        if (slots_[value] != kNoId) pools_[is_carried_[value]].unused.push_back(slots_[value]);
    });
}

bool Allocator::is_permanent(Id value) const {
    return is_resident(program_[value].op) || (value < program_.body && now_ >= program_.body);
}

bool Allocator::is_reserved(Id value) const { return in_register(value) && (reserved_ & only(registers_[value])); }

Id Allocator::next_use(Id value) const {
    const std::span<const Id> users = users_[value];
    return uses_seen_[value] < users.size() ? users[uses_seen_[value]] : last_[value];
}

bool Allocator::dies(Id value) const {
    if (is_reserved(value)) return false;
    if (last_[value] <= now_) return true;
    if (uses_seen_[value] == users_[value].size()) return is_permanent(value);
    if (!is_variable(value)) return false;
    const Id next = next_use(value);
    return next < next_control_ && program_[next].op == ir::Op::write && program_[next].in[1] != value;
}

Register Allocator::use(Id value) {
    if (!in_register(value)) {
        const Register holder = acquire(program_[value].type);
        mover_.transfer({value, kInMemory, holder});
        occupy(holder, value);
    }
    pinned_ |= only(registers_[value]);
    return registers_[value];
}

Register Allocator::take(Id value) {
    const Register from = registers_[value];
    if (from != kInMemory) pinned_ |= only(from);
    if (from != kInMemory && dies(value)) {
        release(value);
        return from;
    }
    const Register copy = temporary(program_[value].type);
    mover_.transfer({value, from, copy});
    return copy;
}

Register Allocator::temporary(ir::Type type) {
    const Register holder = acquire(type);
    pinned_ |= only(holder);
    return holder;
}

Register Allocator::define() {
    for (const Id operand : program_[now_].operands())
        if (in_register(operand) && dies(operand)) release(operand);
    pinned_ = 0;
    const Register holder = temporary(program_[now_].type);
    bind(now_, holder);
    return holder;
}

void Allocator::bind(Id value, Register holder) {
    occupy(holder, value);
    state_.dirty |= only(holder);
}

void Allocator::assign(Id variable, Id value) {
    if (variable == value) return;
    release(variable);
    bind(variable, take(value));
}

void Allocator::store(Id value) {
    const Register holder = registers_[value];
    if (holder == kInMemory || !(state_.dirty & only(holder))) return;
    mover_.transfer({value, holder, kInMemory});
    state_.dirty &= ~only(holder);
}

uint32_t Allocator::slot(Id value) {
    if (slots_[value] != kNoId) return slots_[value];
    SlotPool& pool = pools_[is_carried_[value]];
    if (pool.unused.empty()) pool.unused.push_back(pool.count++);
    slots_[value] = pool.unused.back();
    pool.unused.pop_back();
    return slots_[value];
}

Register Allocator::acquire(ir::Type type) {
    const RegisterSet candidates = (type == ir::Type::mask ? file_.masks : file_.words) & ~(pinned_ | reserved_);
    if (const RegisterSet unused = candidates & ~state_.occupied) return Register(std::countr_zero(unused));
    const Register victim = choose_victim(candidates);
    evict(victim);
    return victim;
}

Register Allocator::choose_victim(RegisterSet candidates) const {
    Register victim = 0;
    uint64_t furthest = 0;
    for_each_register(candidates, [&](Register holder) {
        const Id value = state_.values[holder];
        // An operand that this instruction has yet to fetch goes last. What needs no store is cheaper to give up.
        const auto operands = program_[now_].operands();
        const bool is_operand = std::find(operands.begin(), operands.end(), value) != operands.end();
        const uint64_t weight = state_.dirty & only(holder) ? 1 : 4;
        const uint64_t distance = is_operand && state_.dirty & only(holder) ? 0 : (next_use(value) - now_) * weight;
        if (distance < furthest) return;
        furthest = distance;
        victim = holder;
    });
    return victim;
}

void Allocator::occupy(Register holder, Id value) {
    state_.values[holder] = value;
    state_.occupied |= only(holder);
    registers_[value] = holder;
}

void Allocator::release(Id value) {
    if (!in_register(value)) return;
    state_.occupied &= ~only(registers_[value]);
    state_.dirty &= ~only(registers_[value]);
    registers_[value] = kInMemory;
}

void Allocator::evict(Register holder) {
    store(state_.values[holder]);
    release(state_.values[holder]);
}

void Allocator::reserve(std::span<const Id> values, int spared) {
    for (const Id value : values) {
        const RegisterSet left = file_.words & ~reserved_;
        if (std::popcount(left) <= spared) return;
        const auto holder = Register(std::bit_width(left) - 1);
        mover_.transfer({value, kInMemory, holder});
        registers_[value] = holder;
        reserved_ |= only(holder);
        reserved_values_.push_back(value);
    }
}

void Allocator::end_reservations() {
    for (const Id value : reserved_values_) registers_[value] = kInMemory;
    reserved_values_.clear();
    reserved_ = 0;
}

void Allocator::store_all() {
    for_each_register(state_.occupied, [&](Register holder) { evict(holder); });
}

void Allocator::forget_all() {
    for_each_register(state_.occupied, [&](Register holder) { release(state_.values[holder]); });
}

std::vector<Transfer> Allocator::path_to(uint32_t label, Id position) {
    std::optional<State>& target = labels_[label];
    if (!target) {
        target = state_live_at(position);
        return {};
    }
    if (position > now_ || program_[now_].op == ir::Op::label) relax(*target);
    return conform(*target, position);
}

Allocator::State Allocator::state_live_at(Id position) const {
    State live = state_;
    for_each_register(live.occupied, [&](Register holder) {
        const Id value = live.values[holder];
        const Id last = is_permanent(value) ? users_[value].back() : last_[value];
        if (last < position) live.occupied &= ~only(holder);
    });
    live.dirty &= live.occupied;
    return live;
}

// Until a label is reached it can promise less, which the paths already joined to it still satisfy.
void Allocator::relax(State& target) const {
    for_each_register(target.occupied & ~target.dirty, [&](Register holder) {
        const Register source = registers_[target.values[holder]];
        if (source == kInMemory) {
            target.occupied &= ~only(holder);
        } else if (state_.dirty & only(source)) {
            target.dirty |= only(holder);
        }
    });
}

std::vector<Transfer> Allocator::conform(const State& target, Id position) const {
    std::vector<Transfer> plan, moves, loads;
    RegisterSet kept = 0;
    for_each_register(target.occupied, [&](Register to) {
        const Id value = target.values[to];
        const Register from = registers_[value];
        if (from != kInMemory) kept |= only(from);
        if (from != to) (from == kInMemory ? loads : moves).push_back({value, from, to});
    });
    for_each_register(state_.dirty & ~kept, [&](Register from) {
        const Id value = state_.values[from];
        if (value < position && last_[value] > position) plan.push_back({value, from, kInMemory});
    });
    sequence_moves(std::move(moves), plan, loads);
    plan.insert(plan.end(), loads.begin(), loads.end());
    return plan;
}

void Allocator::arrive(uint32_t label) {
    forget_all();
    state_ = labels_[label].value_or(State());
    for_each_register(state_.occupied, [&](Register holder) { registers_[state_.values[holder]] = holder; });
}

// Whatever would be stored in every iteration is stored once, here.
void Allocator::enter_loop(uint32_t label, Id end) {
    for_each_register(state_.occupied, [&](Register holder) {
        const Id value = state_.values[holder];
        if (is_permanent(value) || next_use(value) > end) return evict(holder);
        if (!is_variable(value)) return store(value);
        state_.dirty |= only(holder);
    });
    labels_[label] = state_;
}

}  // namespace rastrum::jit
