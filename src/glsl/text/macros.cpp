#include "glsl/text/macros.h"

#include <utility>

#include "glsl/text/lexer.h"

namespace rastrum::glsl {

std::vector<Token> Expander::expand(ExpansionContext& context, std::vector<Token> tokens, bool in_condition) {
    if (tokens.empty()) return tokens;
    const Nested nested(context.depth, kMaxMacroNesting, tokens[0].at, "macro calls");
    Expander expander(context, nullptr);
    expander.in_condition_ = in_condition;
    expander.frames_.push_back({std::move(tokens)});
    Tokens result;
    for (Token token = expander.next(); token.kind != Tok::end; token = expander.next()) result.push_back(token);
    return result;
}

Token Expander::next() {
    for (;;) {
        const Token token = take();
        if (!token.name) return token;
        if (in_condition_ && token.text == "defined") return evaluate_defined(token);
        const Macro* macro = token.name->macro;
        if (!macro || token.painted) return token;
        if (macro->kind == Macro::Kind::line) return number(token, token.at.line);
        if (macro->kind == Macro::Kind::file) return number(token, token.at.source);
        if (!begin_expansion(token)) return token;
    }
}

Token Expander::take() {
    while (!frames_.empty()) {
        Frame& frame = frames_.back();
        if (frame.position < frame.tokens.size()) {
            Token token = frame.tokens[frame.position++];
            token.painted |= token.name && token.name->macro && token.name->macro->active;
            return token;
        }
        if (frame.macro) frame.macro->active = false;
        frames_.pop_back();
    }
    return source_ ? source_->next_unexpanded() : Token{};
}

bool Expander::begin_expansion(const Token& call) {
    Macro& macro = *call.name->macro;
    std::vector<Tokens> arguments;
    if (macro.kind == Macro::Kind::function) {
        if (const Token after = take(); after.kind != Tok::left_paren) {
            frames_.push_back({{after}});
            return false;
        }
        arguments = take_arguments(call, macro);
    }
    frames_.push_back({substitute(call, macro, arguments), &macro});
    macro.active = true;
    return true;
}

std::vector<Expander::Tokens> Expander::take_arguments(const Token& call, const Macro& macro) {
    std::vector<Tokens> arguments(1);
    size_t depth = 0;
    for (Token token = take(); token.kind != Tok::right_paren || depth > 0; token = take()) {
        if (token.kind == Tok::end) fail(call.at, "the arguments of macro ", call.name, " never end");
        charge(call.at, 1);
        if (token.kind == Tok::left_paren) ++depth;
        if (token.kind == Tok::right_paren) --depth;
        if (token.kind == Tok::comma && depth == 0) {
            arguments.emplace_back();
        } else {
            arguments.back().push_back(token);
        }
    }
    if (macro.parameters == 0 && arguments.size() == 1 && arguments[0].empty()) arguments.clear();
    if (arguments.size() != macro.parameters) {
        fail(call.at, "macro ", call.name, " takes ", macro.parameters, " arguments, not ", arguments.size());
    }
    return arguments;
}

Expander::Tokens Expander::substitute(const Token& call, const Macro& macro, const std::vector<Tokens>& arguments) {
    std::vector<std::optional<Tokens>> expanded(arguments.size());
    const auto is_paste = [&](size_t i) { return i < macro.body.size() && macro.body[i].token.kind == Tok::paste; };
    Tokens result;
    size_t operand_start = 0;  // Where the run of pasted parts begins. Empty arguments leave it empty.
    for (size_t i = 0; i < macro.body.size(); ++i) {
        if (is_paste(i)) continue;
        const Macro::Part& part = macro.body[i];
        const bool pastes_left = is_paste(i - 1);
        std::span<const Token> tokens(&part.token, 1);
        if (part.parameter >= 0 && (pastes_left || is_paste(i + 1))) {
            tokens = arguments[part.parameter];
        } else if (part.parameter >= 0) {
            std::optional<Tokens>& cached = expanded[part.parameter];
            if (!cached) cached = expand(context_, arguments[part.parameter], in_condition_);
            tokens = *cached;
        }
        charge(call.at, tokens.empty() ? 1 : tokens.size());
        if (!pastes_left) operand_start = result.size();
        if (pastes_left && result.size() > operand_start && !tokens.empty()) {
            result.back().at = call.at;
            result.back() = paste(result.back(), tokens[0]);
            tokens = tokens.subspan(1);
        }
        result.insert(result.end(), tokens.begin(), tokens.end());
    }
    for (Token& token : result) token.at = call.at;
    return result;
}

Token Expander::paste(const Token& left, const Token& right) {
    const std::string_view text = context_.arena.copy_text(join(left.text, right.text));
    charge(left.at, text.size());
    Token token = text == "/*" ? Token{} : Lexer(text, context_.names).next();
    if (token.text.size() != text.size()) fail(left.at, "pasting ", left, " and ", right, " does not give one token");
    token.text = text;
    return token;
}

Token Expander::number(const Token& place, uint32_t value) {
    return {.kind = Tok::number, .at = place.at, .text = context_.arena.copy_text(std::to_string(value))};
}

Token Expander::evaluate_defined(const Token& keyword) {
    Token operand = take();
    const bool parenthesised = operand.kind == Tok::left_paren;
    if (parenthesised) operand = take();
    if (!operand.name || (parenthesised && take().kind != Tok::right_paren)) {
        fail(keyword.at, "'defined' takes the name of a macro");
    }
    return number(keyword, operand.name->macro ? 1 : 0);
}

void Expander::charge(Location at, size_t tokens) {
    context_.tokens += tokens;
    if (context_.tokens > kMaxExpandedTokens) fail(at, "macros expand to more than ", kMaxExpandedTokens, " tokens");
}

}  // namespace rastrum::glsl
