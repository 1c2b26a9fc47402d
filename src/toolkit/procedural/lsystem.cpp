// Context-free L-systems, bracketed and stochastic: Prusinkiewicz and Lindenmayer, "The Algorithmic Beauty of Plants",
// 1990, chapter 1.
#include "rastrum/lsystem.h"

#include <algorithm>

#include "toolkit/support/check.h"
#include "toolkit/support/random.h"

namespace rastrum {
namespace {

constexpr size_t kAsciiSymbols = 128;

bool is_symbol(char character) { return character > ' ' && character <= '~'; }

std::string symbols_of(std::string text) {
    std::erase_if(text, [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; });
    if (!std::all_of(text.begin(), text.end(), is_symbol))
        detail::fail({"an L-system's symbols must be printable ASCII, and \"", text, "\" is not"});
    return text;
}

// What one symbol may become.
struct Choices {
    std::vector<std::string> words;
    std::vector<double> totals;  // the running sum of their weights
};
using Grammar = std::array<Choices, kAsciiSymbols>;

Grammar grammar_of(const std::vector<LSystem::Rule>& rules) {
    Grammar grammar;
    for (const LSystem::Rule& rule : rules) {
        if (!is_symbol(rule.symbol)) detail::fail({"a rule's symbol must be printable ASCII, and not a space"});
        detail::check_positive(rule.weight, "a rule's weight");
        Choices& choices = grammar[rule.symbol];
        choices.words.push_back(symbols_of(rule.replacement));
        choices.totals.push_back(rule.weight + (choices.totals.empty() ? 0 : choices.totals.back()));
    }
    return grammar;
}

[[noreturn]] void fail_too_long(int generation) {
    detail::fail({"the L-system passes the limit of ", kMaxLSystemSymbols, " symbols in generation ", generation});
}

// Follows the length of the shortest word that each symbol can become, which needs no word to be made.
void check_growth(const Grammar& grammar, std::string_view axiom, int generations) {
    std::array<double, kAsciiSymbols> shortest{};
    shortest.fill(1);
    for (int generation = 1; generation <= generations; ++generation) {
        const auto length_of = [](std::string_view word, const std::array<double, kAsciiSymbols>& lengths) {
            double length = 0;
            for (const char symbol : word) length += lengths[symbol];
            return std::min(length, kMaxMagnitude);
        };
        const std::array<double, kAsciiSymbols> before = shortest;
        for (size_t symbol = 0; symbol < kAsciiSymbols; ++symbol) {
            if (!grammar[symbol].words.empty()) shortest[symbol] = kMaxMagnitude;
            for (const std::string& word : grammar[symbol].words)
                shortest[symbol] = std::min(shortest[symbol], length_of(word, before));
        }
        if (length_of(axiom, shortest) > kMaxLSystemSymbols) fail_too_long(generation);
    }
}

}  // namespace

std::string LSystem::expand(int generations, uint64_t seed) const {
    detail::check_range(generations, 0, kMaxGenerations, "the number of generations");
    const Grammar grammar = grammar_of(rules);
    std::string word = symbols_of(axiom), next;
    check_growth(grammar, word, generations);
    detail::Random random(seed);
    for (int generation = 1; generation <= generations; ++generation) {
        next.clear();
        for (const char symbol : word) {
            const Choices& choices = grammar[symbol];
            if (choices.words.empty())
                next += symbol;
            else
                next += choices.words[choices.words.size() == 1 ? 0 : random.choose(choices.totals)];
            if (next.size() > kMaxLSystemSymbols) fail_too_long(generation);
        }
        std::swap(word, next);
    }
    return word;
}

}  // namespace rastrum
