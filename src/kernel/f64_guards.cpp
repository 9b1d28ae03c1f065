#include "kernel/f64_guards.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "kernel/macros.hpp"
#include "kernel/words.hpp"

namespace fragpu::kernel {
namespace {

bool tests_equality(const Token& token) { return token == "==" || token == "!="; }

/// The token after a name or a bracket and its calls, members and subscripts. It is `at` for anything else.
std::size_t end_of_postfix(const Code& code, std::size_t at) {
    const Tokens& tokens = code.tokens();
    if (tokens[at] == "true" || tokens[at] == "false" || (!tokens[at].is_name() && tokens[at] != "("))
        return at;
    if (tokens[at].is_name()) ++at;
    while (at + 1 < tokens.size()) {
        if (tokens[at] == "(" || tokens[at] == "[") {
            at = code.partner(at) + 1;
        } else if (tokens[at] == "." && tokens[at + 1].is_name()) {
            at += 2;
        } else {
            break;
        }
    }
    return at;
}

/// An operand that goes on instead has an operator that the driver refuses on a struct.
bool ends_a_comparison(const Token& token) {
    constexpr std::array ends = {"&", "^", "|", "&&", "^^", "||", "?", ":", ",", ";"};
    return closes(token) || tests_equality(token) ||
           std::find(ends.begin(), ends.end(), token.text) != ends.end();
}

/// Its own tokens have the operator's offset.
Tokens guard_for(const Token& symbol, TokenSpan operand) {
    const auto own = [&symbol](Token::Kind kind, const char* text, std::size_t spaces = 0) {
        return Token{.kind = kind, .text = text, .offset = symbol.offset, .spaces = spaces};
    };
    using enum Token::Kind;
    Tokens guard = {own(punctuation, symbol == "?" ? "&&" : "==", 1),
                    own(punctuation, "(", 1),
                    own(name, "true"),
                    own(punctuation, "||", 1),
                    own(name, "bool", 1),
                    own(punctuation, "(")};
    guard.insert(guard.end(), operand.begin(), operand.end());
    guard.insert(guard.end(), 2, own(punctuation, ")"));
    return guard;
}

}  // namespace

bool uses_f64(const Code& code, std::span<const Parameter> parameters) {
    for (std::size_t at = 0; at < code.tokens().size(); ++at) {
        const Token& token = code.tokens()[at];
        if (token == "f64" || (code.is_call(at) && (token == "to_f64" || token.text.starts_with("f64_"))))
            return true;
    }
    return std::ranges::any_of(parameters, &Parameter::is_f64);
}

void refuse_f64_from_bits(const Code& code) {
    const Tokens& tokens = code.tokens();
    for (std::size_t at = 1; at < tokens.size(); ++at) {
        const Token& before = tokens[at - 1];
        const bool declared = before == "void" || is_type(before.text);  // Spelling refuses that.
        if (tokens[at] == "f64" && code.is_call(at) && !declared)
            code.source().fail_at(tokens[at].offset, "to make an f64, use to_f64");
        if (before == "=" && tokens[at] == "{") {
            code.source().fail_at(tokens[at].offset,
                                  "a kernel that uses f64 has no lists in braces; use to_f64, or a "
                                  "constructor such as f64[2](a, b)");
        }
    }
}

Code with_f64_guards(const Code& code) {
    const TokenSpan tokens = code.tokens();
    std::multimap<std::size_t, Tokens> guards;  // By the token that they go before.
    std::size_t copied = 0;
    for (std::size_t at = 0; at + 1 < tokens.size(); ++at) {
        const bool chooses = tokens[at] == "?";
        if (!chooses && !tests_equality(tokens[at])) continue;
        const std::size_t end = end_of_postfix(code, at + 1);
        if (end == at + 1 || !(chooses ? tokens[end] == ":" : ends_a_comparison(tokens[end]))) continue;
        copied += end - at;
        if (copied > Macros::max_expanded_tokens) {
            code.source().fail_at(Errc::limit_exceeded, tokens[at].offset,
                                  "comparisons and choices nest too deeply; use several statements");
        }
        guards.emplace(chooses ? at : end, guard_for(tokens[at], tokens.first(end).subspan(at + 1)));
    }
    Tokens guarded;
    auto next = guards.begin();
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        for (; next != guards.end() && next->first == at; ++next)
            guarded.insert(guarded.end(), next->second.begin(), next->second.end());
        guarded.push_back(tokens[at]);
    }
    return {code.source(), std::move(guarded)};
}

std::string_view f64_guard_message(TokenSpan tokens, std::size_t at) {
    if (tokens[at] != "bool" && tokens[at] != "(" && tokens[at] != ")") return {};
    for (std::size_t start = 0; start + 2 < tokens.size(); ++start) {
        const auto is_own = [&](std::size_t index) { return tokens[index].offset == tokens[at].offset; };
        if (tokens[start + 2] != "true" || !is_own(start) || !is_own(start + 2)) continue;
        return tokens[start] == "&&"
                   ? "in a kernel that uses f64, '?:' takes no f64, struct or array; use f64_select, or if"
                   : "in a kernel that uses f64, '==' and '!=' take no f64, struct or array; use f64_eq or "
                     "f64_ne, and compare members one by one";
    }
    return {};
}

}  // namespace fragpu::kernel
