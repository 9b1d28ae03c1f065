#include "kernel/zero_results.hpp"

#include <algorithm>

#include "kernel/literals.hpp"
#include "kernel/names.hpp"
#include "kernel/words.hpp"

namespace fragpu::kernel {
namespace {

std::string zero_of(const Token& type) { return type == "f64" ? exact_f64(0) : concat(type.text, "(0)"); }

bool separates_statements(const Token& token) { return token == ";" || token == "{" || token == "}"; }

/// False too for a body that has no `return`, or whose last statement is unfinished: the driver refuses
/// those.
bool may_run_off_its_end(const Code& code, std::size_t close) {
    const Tokens& tokens = code.tokens();
    const TokenSpan body = TokenSpan(tokens).first(close).subspan(code.partner(close));
    if (!separates_statements(body.back()) || std::find(body.begin(), body.end(), "return") == body.end())
        return false;
    if (body.back() != ";") return true;
    std::size_t last_statement = close - 1;
    while (!separates_statements(tokens[last_statement - 1])) --last_statement;
    return tokens[last_statement] != "return";
}

}  // namespace

std::map<std::size_t, std::string> zero_results(const Code& code) {
    std::map<std::size_t, std::string> statements;
    for (const auto& [kind, begin, end, name] : code.declarations()) {
        if (kind != Code::Declaration::Kind::function || name == begin) continue;
        const std::size_t close = end - 1;
        for (const TokenSpan words : code.arguments(name)) {
            if (words.size() < 3 || std::find(words.begin(), words.end(), "out") == words.end()) continue;
            const Token& type = words[words.size() - 2];
            if (is_type(type.text) && words.back().is_name())
                append(statements[code.partner(close) + 1], names::of(words.back().text), " = ",
                       zero_of(type), ';');
        }
        const Token& type = code.tokens()[name - 1];
        if (is_type(type.text) && may_run_off_its_end(code, close))
            append(statements[close], "return ", zero_of(type), ';');
    }
    return statements;
}

}  // namespace fragpu::kernel
