#include <numeric>
#include <random>

#include "ir/back_ends.h"

namespace rastrum::test {
namespace {

RASTRUM_ON_EVERY_BACK_END(Control);

// A random nest of control flow over a few variables, which can be both emitted and run one lane at a time.
class Script {
public:
    static constexpr size_t kVariables = 5;
    using State = std::array<uint32_t, kVariables>;

    explicit Script(uint32_t seed) : random_(seed), body_(make_body(0, 0)) {}

    ir::U32 emit(ir::U32 input, ir::U32 uniform) {
        uniform_ = uniform;
        for (uint32_t i = 0; i < kVariables; ++i) variables_.emplace_back(i < 2 ? input + i : ir::U32(i));
        emit(body_);
        ir::U32 digest = 0U;
        for (const auto& variable : variables_) digest = digest * 31U + variable.get();
        return digest;
    }

    uint32_t run(uint32_t input, uint32_t uniform) const {
        State state{input, input + 1, 2, 3, 4};
        run(body_, state, uniform, 0);
        return std::accumulate(state.begin(), state.end(), 0U, [](uint32_t sum, uint32_t x) { return sum * 31 + x; });
    }

private:
    enum class Kind { mix, set, leave, branch, block, loop, guarded };
    enum class Test { varying, uniform, constant };
    static constexpr int kStay = -1;

    struct Node {
        Kind kind;
        Test test;
        uint32_t target, source, number;
        int label;
        std::vector<Node> first, second;
    };

    std::vector<Node> make_body(int depth, int labels) {
        std::vector<Node> body(depth == 0 ? 6 : below(5));
        for (Node& node : body) {
            node = {Kind(below(depth < 4 ? 7 : 3)),
                    Test(below(7) / 3),
                    below(kVariables),
                    below(kVariables),
                    below(1000),
                    int(below(labels))};
            if (node.kind == Kind::leave && labels == 0) node.kind = Kind::mix;
            const bool is_target = node.kind == Kind::block || node.kind == Kind::loop;
            if (node.kind >= Kind::branch) node.first = make_body(depth + 1, labels + is_target);
            if (node.kind == Kind::branch) node.second = make_body(depth + 1, labels);
        }
        return body;
    }

    uint32_t below(uint32_t limit) { return limit == 0 ? 0 : random_() % limit; }

    ir::Bool condition(const Node& node) const {
        if (node.test == Test::constant) return ir::Bool(node.number % 2 == 0);
        return ((node.test == Test::uniform ? uniform_ : variables_[node.source].get()) >> node.number % 8 & 1U) == 0U;
    }

    static bool holds(const Node& node, const State& state, uint32_t uniform) {
        if (node.test == Test::constant) return node.number % 2 == 0;
        return ((node.test == Test::uniform ? uniform : state[node.source]) >> node.number % 8 & 1) == 0;
    }

    void emit(const std::vector<Node>& body) {
        for (const Node& node : body) emit(node);
    }

    void emit_inside(ir::Label label, const Node& node) {
        labels_.push_back(label);
        emit(node.first);
        labels_.pop_back();
    }

    void emit(const Node& node) {
        const auto& target = variables_[node.target];
        switch (node.kind) {
            case Kind::mix: return target.set(target.get() * 3U + variables_[node.source].get() + node.number);
            case Kind::set: return target.set(node.number);
            case Kind::leave: return leave_if(condition(node), labels_[node.label]);
            case Kind::branch:
                return if_then_else(
                    condition(node), [&] { emit(node.first); }, [&] { emit(node.second); });
            case Kind::block: return ir::block([&](ir::Label label) { emit_inside(label, node); });
            case Kind::guarded: {
                const ir::Bool wanted = condition(node);
                return if_then(any(wanted), [&] { if_then(wanted, [&] { emit(node.first); }); });
            }
            case Kind::loop: {
                const ir::Var<ir::U32> left(node.test == Test::varying ? target.get() & 3U : ir::U32(2U));
                return ir::loop([&](ir::Label label) {
                    leave_if(left.get() == 0U, label);
                    left.set(left.get() - 1U);
                    emit_inside(label, node);
                });
            }
        }
    }

    // Returns the label that was left, or kStay.
    static int run(const std::vector<Node>& body, State& state, uint32_t uniform, int labels) {
        int left = kStay;
        for (auto node = body.begin(); node != body.end() && left == kStay; ++node)
            left = run(*node, state, uniform, labels);
        return left;
    }

    static int run(const Node& node, State& state, uint32_t uniform, int labels) {
        uint32_t& target = state[node.target];
        switch (node.kind) {
            case Kind::mix: target = target * 3 + state[node.source] + node.number; return kStay;
            case Kind::set: target = node.number; return kStay;
            case Kind::leave: return holds(node, state, uniform) ? node.label : kStay;
            case Kind::branch:
            case Kind::guarded:
                return run(holds(node, state, uniform) ? node.first : node.second, state, uniform, labels);
            default: break;
        }
        int left = kStay;
        uint32_t times = node.kind == Kind::block ? 1 : node.test == Test::varying ? target & 3 : 2;
        for (; times > 0 && left == kStay; --times) left = run(node.first, state, uniform, labels + 1);
        return left == labels ? kStay : left;
    }

    std::mt19937 random_;
    std::vector<Node> body_;
    ir::U32 uniform_;
    std::vector<ir::Var<ir::U32>> variables_;
    std::vector<ir::Label> labels_;
};

TEST_P(Control, EachLaneRunsAsIfAlone) {
    for (uint32_t seed = 0; seed < seed_count(300); ++seed) {
        std::mt19937 random(seed);
        Column inputs(48);
        // Neighbours that agree let whole branches be skipped.
        for (size_t i = 0; i < inputs.size(); ++i) inputs[i] = i > 0 && i < 16 ? inputs[0] : random();
        const uint32_t uniform = random();
        Script script(seed);
        const Column out =
            map({inputs, {uniform}}, [&](const Operands& in) { return script.emit(in[0], ir::load_word(pointer(1))); });
        for (size_t i = 0; i < out.size(); ++i) ASSERT_EQ(out[i], script.run(inputs[i], uniform)) << "seed " << seed;
    }
}

TEST_P(Control, AnyLooksOnlyAtActiveLanes) {
    const Column out = map({{0, 1, 0, 1}}, [](const Operands& in) {
        const ir::Var<ir::U32> seen(7U);
        if_then(in[0] == 1U, [&] {
            seen.set(select(any(in[0] == 0U), ir::U32(1U), ir::U32(0U)) +
                     select(any(in[0] == 1U), ir::U32(2U), ir::U32(0U)));
        });
        return seen.get();
    });
    EXPECT_EQ(out, (Column{7, 2, 7, 2}));
}

TEST_P(Control, ArraysStartAtZeroAndClampIndices) {
    const Column out = map({{0, 1, 39, 40, 0xffffffff}}, [](const Operands& in) {
        const ir::LocalArray before(1), array(40), after(2);
        array.set(1U, 5U);
        if_then(in[0] != 0U, [&] { array.set(in[0], array.get(in[0]) + 100U); });
        return array.get(1U) + array.get(39U) * 10U + array.get(0U) + before.get(in[0]) + after.get(0U);
    });
    EXPECT_EQ(out, (Column{5, 105, 1005, 1005, 1005}));
}

RASTRUM_ON_EVERY_BACK_END(Budget);

TEST_P(Budget, EndsOnlyTheLanesThatUseItUp) {
    if (!GetParam().optimise) GTEST_SKIP() << "the optimised run covers the same code in less time";
    std::array<uint32_t, size_t{2} * ir::kLaneGroup> words{10'000'000, 0xffffffff, 3};
    const auto routine = compile([] {
        const ir::Var<ir::U32> count(0U);
        ir::loop([&](ir::Label done) {
            leave_if(count.get() == load_item(ir::arguments()), done);
            count.set(count.get() + 1U);
        });
        store_item(ir::arguments() + ir::kLaneGroup * sizeof(uint32_t), count.get());
    });
    EXPECT_FALSE(routine->run(words.data(), 3));
    EXPECT_EQ(Column(&words[ir::kLaneGroup], &words[ir::kLaneGroup + 3]),
              (Column{10'000'000, ir::kIterationBudget, 3}));
    words = {5};
    EXPECT_TRUE(routine->run(words.data(), 3));
}

}  // namespace
}  // namespace rastrum::test
