// The active lanes become a value. A branch whose lanes may disagree narrows that mask, and is jumped over when the
// mask is empty; a write to a variable becomes a select.
//
// Positions in the structured program serve as labels and as a clock. What is made after a jump does not exist on the
// path that jumps, so it expires at the nearest label that something has jumped to.
#include <algorithm>
#include <functional>
#include <queue>
#include <stdexcept>
#include <utility>

#include "ir/counters.h"
#include "ir/passes.h"
#include "ir/simplifier.h"

namespace rastrum::ir {
namespace {

// Work that is cheaper to do under an empty mask than to test for.
constexpr uint32_t kShortestSkip = 16;

uint32_t cost_of(Op op) {
    if (op == Op::constant || op == Op::read || op == Op::variable || op == Op::canonical_nan) return 0;
    if (op == Op::float_divide || op == Op::float_sqrt) return 4;
    if (has_words(op) || op == Op::begin_loop || (is_effect(op) && op != Op::write)) return kShortestSkip;
    return 1;
}

class Lowering {
public:
    Lowering(const Program& source, bool optimise);

    Program run();

private:
    struct Variable {
        Id id = kNoId;
        Id declared_under = kNoId;  // The active mask.
        // What it is known to hold.
        Id value = kNoId;
        uint32_t expiry = 0;
        uint32_t loops_begun = 0;
        Id next_write = kNoId;
        bool is_uniform_counter = false;
    };

    // A block or loop.
    struct Target {
        Id begin, end;
        size_t divergence;
        Variable running;         // The lanes that have not left.
        uint32_t departures = 0;  // How often `running` has been narrowed.
    };

    struct OpenLoop {
        uint32_t number;
        Id end;
    };

    void lower_body(Id begin, Id end, Id skip_to);
    Id lower_instruction(Id position);
    void lower_data(Id position);
    Id lower_words(const Instruction& load);
    void lower_if(Id position);
    void lower_uniform_if(Id condition, Id begin, Id middle, Id end);
    void lower_masked_arm(Id mask, Id begin, Id end);
    void lower_target(Id position);
    void note_uniform_counters(Id loop);
    void lower_leave(Id condition, Id begin);
    void resume(Id active, uint32_t departures_before);

    void jump_if(JumpWhen when, Id mask, Id label);
    void jump(Id label) { jump_if(JumpWhen::any_set, all_, label); }
    void place(Id label);
    bool is_worth_skipping(Id from, Id to) const { return cost_before_[to] - cost_before_[from] >= kShortestSkip; }
    bool leaves_soon(Id from) const;

    Variable declare(Type type) { return {.id = out_.append(make(Op::variable, type)), .declared_under = active_}; }
    Id read(Variable& variable);
    void write(Variable& variable, Id value, Id next_write);
    void remember(Variable& variable, Id value);

    Id both(Id a, Id b) { return a == all_ ? b : b == all_ ? a : out_.value(Op::bit_and, Type::mask, a, b); }
    Id without(Id mask, Id removed) { return out_.value(Op::bit_clear, Type::mask, removed, mask); }
    uint32_t departures() const { return targets_.empty() ? 0 : targets_.back().departures; }

    const Program& source_;
    bool optimise_;
    Simplifier out_;
    Id all_, none_, active_;
    std::vector<Id> renamed_;  // For a variable, its place in variables_. For a marker, its label's number.
    std::vector<Id> next_write_;
    std::vector<Id> next_marker_;  // Of control flow, at or after each position.
    std::vector<uint32_t> cost_before_;
    std::vector<Counter> counters_;
    std::vector<Variable> variables_;
    std::vector<Target> targets_;
    std::vector<OpenLoop> loops_;
    uint32_t loops_begun_ = 0;
    std::priority_queue<Id, std::vector<Id>, std::greater<>> pending_labels_;
    size_t divergence_ = 0;  // How many masked arms are open.
    uint32_t label_count_ = 0;
    uint32_t store_epoch_ = 0;
    bool stores_quads_ = false;
    bool reachable_ = true;
};

Lowering::Lowering(const Program& source, bool optimise)
    : source_(source),
      optimise_(optimise),
      out_(optimise, source.size()),
      all_(out_.constant(Type::mask, kAllBits)),
      none_(out_.constant(Type::mask, 0)),
      active_(all_),
      renamed_(source.size(), kNoId),
      next_write_(source.size(), kNoId),
      next_marker_(source.size() + 1),
      cost_before_(source.size() + 1) {
    for (Id id = 0; id < source.size(); ++id) {
        cost_before_[id + 1] = cost_before_[id] + cost_of(source[id].op);
        stores_quads_ |= source[id].op == Op::store_quads;
    }
    if (optimise) counters_ = find_counters(source);
    for (Id id = source.size(); id-- > 0;) {
        if (source[id].op == Op::write) next_write_[id] = std::exchange(next_write_[source[id].in[0]], id);
        next_marker_[id] = is_control(source[id].op) ? id : next_marker_[id + 1];
    }
}

Program Lowering::run() {
    lower_body(0, source_.size(), kNoId);
    Program program = out_.take_program();
    program.label_count = label_count_;
    program.local_words = source_.local_words;

    const std::vector<Facts> facts = out_.take_facts();
    std::vector<Id> order;
    order.reserve(program.size());
    for (Id id = 0; id < program.size(); ++id)
        if (facts[id].invariant) order.push_back(id);
    const Id body = Id(order.size());
    for (Id id = 0; id < program.size(); ++id)
        if (!facts[id].invariant) order.push_back(id);
    return rearrange(program, order, body);
}

// Once no lane is active, control may go to `skip_to`.
void Lowering::lower_body(Id begin, Id end, Id skip_to) {
    const bool is_loop = !loops_.empty() && loops_.back().end == end;
    Id tested = active_;
    for (Id position = begin; position < end && reachable_; ++position) {
        position = lower_instruction(position);
        if (active_ == tested || !reachable_) continue;
        if (active_ == none_ && !is_loop) return;
        if (is_loop && active_ != none_ && leaves_soon(position + 1)) continue;
        if (is_loop || is_worth_skipping(position + 1, end)) jump_if(JumpWhen::none_set, active_, skip_to);
        tested = active_;
    }
}

// If so, one test after that serves for both.
bool Lowering::leaves_soon(Id from) const {
    const Id marker = next_marker_[from];
    return source_[marker].op == Op::leave && !is_worth_skipping(from, marker);
}

// Returns the last position that it covered.
Id Lowering::lower_instruction(Id position) {
    const Instruction& instruction = source_[position];
    switch (instruction.op) {
        case Op::begin_if: lower_if(position); return source_[instruction.immediate].immediate;
        case Op::begin_block:
        case Op::begin_loop: lower_target(position); return instruction.immediate;
        case Op::leave: lower_leave(renamed_[instruction.in[0]], instruction.immediate); return position;
        default: lower_data(position); return position;
    }
}

void Lowering::lower_data(Id position) {
    Instruction instruction = source_[position];
    for (Id& operand : instruction.operands()) {
        operand = renamed_[operand];
        if (operand == kNoId) throw std::logic_error("an IR value was used outside the body that made it");
    }
    auto& in = instruction.in;
    Id& result = renamed_[position];
    switch (instruction.op) {
        case Op::variable:
            result = Id(variables_.size());
            variables_.push_back(declare(instruction.type));
            return;
        case Op::read: result = read(variables_[in[0]]); return;
        case Op::write: {
            Variable& variable = variables_[in[0]];
            const bool is_whole = active_ == variable.declared_under || variable.is_uniform_counter;
            write(variable, is_whole ? in[1] : out_.select(active_, in[1], read(variable)), next_write_[position]);
            return;
        }
        case Op::select: result = out_.select(in[0], in[1], in[2]); return;
        case Op::any: in[0] = both(in[0], active_); break;
        case Op::gather: instruction.stride = optimise_ && out_.facts(in[1]).uniform; [[fallthrough]];
        case Op::load_items: result = lower_words(instruction); return;
        case Op::load_quads: instruction.stride = store_epoch_; break;
        case Op::store_quads: ++store_epoch_; [[fallthrough]];
        case Op::store_items:
            in[1] = both(in[1], active_);
            if (in[1] == none_) return;
            break;
        case Op::store_local:
            if (active_ == all_) break;
            in[1] = out_.select(
                active_, in[1],
                out_.append(with_immediate(make(Op::load_local, Type::word, in[0]), instruction.immediate)));
            break;
        default: break;
    }
    if (instruction.op == Op::word) {
        result = in[0] + 1 + instruction.immediate;
        return;
    }
    const bool is_shared = !is_effect(instruction.op) && instruction.op != Op::load_local;
    result = is_shared ? out_.value(instruction) : out_.append(instruction);
}

// The words follow their load, whether that is new or shared.
Id Lowering::lower_words(const Instruction& load) {
    const Id id = out_.value(load);
    for (uint32_t i = 0; i < load.detail; ++i) out_.value(with_immediate(make(Op::word, Type::word, id), i));
    return id;
}

void Lowering::lower_if(Id position) {
    const Id condition = renamed_[source_[position].in[0]];
    const Id middle = source_[position].immediate;
    const Id end = source_[middle].immediate;
    const Id active = active_;
    const uint32_t departures_before = departures();
    if (out_.facts(condition).uniform) {
        lower_uniform_if(condition, position + 1, middle, end);
    } else {
        lower_masked_arm(both(active, condition), position + 1, middle);
        if (middle + 1 < end) lower_masked_arm(without(active, condition), middle + 1, end);
    }
    resume(active, departures_before);
}

void Lowering::lower_uniform_if(Id condition, Id begin, Id middle, Id end) {
    const Id active = active_;
    jump_if(JumpWhen::none_set, condition, middle);
    lower_body(begin, middle, end);
    if (middle + 1 < end && renamed_[middle] != kNoId) jump(end);
    const bool has_second_arm = renamed_[middle] != kNoId;
    place(middle);
    active_ = active;
    if (has_second_arm) lower_body(middle + 1, end, end);
    place(end);
}

void Lowering::lower_masked_arm(Id mask, Id begin, Id end) {
    if (mask == none_) return;
    active_ = mask;
    ++divergence_;
    if (is_worth_skipping(begin, end)) jump_if(JumpWhen::none_set, mask, end);
    lower_body(begin, end, end);
    --divergence_;
    place(end);
}

void Lowering::lower_target(Id position) {
    const Id end = source_[position].immediate;
    const bool is_loop = source_[position].op == Op::begin_loop;
    const Id active = active_;
    const uint32_t departures_before = departures();
    targets_.push_back({position, end, divergence_, declare(Type::mask)});
    // Any loop that is entered later may write it.
    write(targets_.back().running, active, position);
    if (is_loop) {
        note_uniform_counters(position);
        const uint32_t head = label_count_++;
        out_.append(with_immediate(make(Op::loop_head, Type::none), head));
        loops_.push_back({loops_begun_++, end});
        store_epoch_ += stores_quads_;
        active_ = read(targets_.back().running);
        lower_body(position + 1, end, end);
        loops_.pop_back();
        // A body that always leaves never gets here, but the marker still closes the loop.
        out_.append(with_immediate(make(Op::repeat, Type::none), head));
        reachable_ = false;
    } else {
        lower_body(position + 1, end, end);
    }
    place(end);
    targets_.pop_back();
    resume(active, departures_before);
}

void Lowering::note_uniform_counters(Id loop) {
    const auto first = std::ranges::lower_bound(counters_, loop, {}, &Counter::loop);
    const auto last = std::ranges::upper_bound(counters_, loop, {}, &Counter::loop);
    for (const Counter& counter : std::span(first, last)) {
        const Op step = source_[counter.step].op;
        const bool steps_alike = step == Op::constant || step == Op::load_word ||
                                 (counter.step < loop && out_.facts(renamed_[counter.step]).uniform);
        Variable& variable = variables_[renamed_[counter.variable]];
        variable.is_uniform_counter = steps_alike && out_.facts(read(variable)).uniform;
    }
}

void Lowering::lower_leave(Id condition, Id begin) {
    const auto target =
        std::find_if(targets_.rbegin(), targets_.rend(), [&](const Target& t) { return t.begin == begin; });
    if (target == targets_.rend()) throw std::logic_error("leave_if names a label that does not enclose it");
    const bool others_wait =
        divergence_ != target->divergence || std::any_of(targets_.rbegin(), target, [&](const Target& inner) {
            return inner.departures > 0 || source_[inner.begin].op == Op::begin_loop;
        });
    if (out_.facts(condition).uniform && !others_wait) return jump_if(JumpWhen::any_set, condition, target->end);

    const Id staying = without(active_, condition);
    for (auto left = targets_.rbegin(); left <= target; ++left) {
        const Id running = read(left->running);
        write(left->running, running == active_ ? staying : without(running, both(active_, condition)), left->begin);
        ++left->departures;
    }
    active_ = staying;
}

// After a construct, the lanes that entered it are active again, but for those that left something around it.
void Lowering::resume(Id active, uint32_t departures_before) {
    active_ = active;
    if (departures() == departures_before || !reachable_) return;
    const Id running = read(targets_.back().running);
    active_ = divergence_ == targets_.back().divergence ? running : both(active, running);
}

void Lowering::jump_if(JumpWhen when, Id mask, Id label) {
    for (;;) {
        if (const std::optional<Id> inverse = out_.without_xor(mask, kAllBits)) {
            mask = *inverse;
            when = for_inverted_mask(when);
        } else if (out_[mask].op == Op::any) {
            mask = out_[mask].in[0];
            when = when == JumpWhen::any_set || when == JumpWhen::all_set ? JumpWhen::any_set : JumpWhen::none_set;
        } else {
            break;
        }
    }
    const bool is_certain = mask == all_ || mask == none_;
    const bool jumps_on_set = when == JumpWhen::any_set || when == JumpWhen::all_set;
    if (!reachable_ || (is_certain && jumps_on_set != (mask == all_))) return;
    if (renamed_[label] == kNoId) {
        renamed_[label] = label_count_++;
        pending_labels_.push(label);
    }
    Instruction instruction = is_certain ? make(Op::jump, Type::none) : make(Op::jump_if, Type::none, mask);
    instruction.detail = is_certain ? 0 : uint8_t(when);
    out_.append(with_immediate(instruction, renamed_[label]));
    out_.expiry = pending_labels_.top();
    reachable_ = !is_certain;
}

void Lowering::place(Id label) {
    if (renamed_[label] == kNoId) return;
    out_.append(with_immediate(make(Op::label, Type::none), renamed_[label]));
    pending_labels_.pop();
    out_.now = label;
    out_.expiry = pending_labels_.empty() ? kNoId : pending_labels_.top();
    reachable_ = true;
}

Id Lowering::read(Variable& variable) {
    const auto entered_since = std::partition_point(
        loops_.begin(), loops_.end(), [&](const OpenLoop& loop) { return loop.number < variable.loops_begun; });
    const bool changes_in_loop = entered_since != loops_.end() && variable.next_write < entered_since->end;
    if (!optimise_ || variable.expiry <= out_.now || changes_in_loop)
        remember(variable, out_.append(make(Op::read, out_[variable.id].type, variable.id)));
    if (variable.is_uniform_counter) out_.note_uniform(variable.value);
    return variable.value;
}

void Lowering::write(Variable& variable, Id value, Id next_write) {
    out_.append(make(Op::write, Type::none, variable.id, value));
    variable.next_write = next_write;
    remember(variable, value);
}

void Lowering::remember(Variable& variable, Id value) {
    variable.value = value;
    variable.expiry = out_.expiry;
    variable.loops_begun = loops_begun_;
}

}  // namespace

Program lower(const Program& structured, bool optimise) { return Lowering(structured, optimise).run(); }

}  // namespace rastrum::ir
