#include "kernel/choices.hpp"

#include <map>

#include "kernel/token.hpp"

namespace fragpu::kernel {
namespace {

bool binds_looser_than_a_condition(const Token& token) {
    return token == "," || token == ";" || token == "?" || token == ":" || token == "return" ||
           assigns(token);
}

std::size_t start_of_condition(const Tokens& tokens, std::size_t question) {
    std::size_t start = question;
    for (int depth = 0; start > 0; --start) {
        const Token& before = tokens[start - 1];
        if (depth == 0 && (opens(before) || binds_looser_than_a_condition(before))) break;
        depth += int{closes(before)} - int{opens(before)};
    }
    return start;
}

/// The token after the expression that follows the one at `at`.
std::size_t end_of_side(const Tokens& tokens, std::size_t at) {
    for (int depth = 0, choices = 0; ++at < tokens.size();) {
        const Token& token = tokens[at];
        if (depth == 0 && (closes(token) || token == "," || token == ";" || (token == ":" && choices == 0)))
            break;
        if (depth == 0) choices += int{token == "?"} - int{token == ":"};
        depth += int{opens(token)} - int{closes(token)};
    }
    return at;
}

bool is_in_a_constant(const Tokens& tokens, std::size_t at) {
    for (; at > 0 && tokens[at - 1] != ";" && tokens[at - 1] != "{" && tokens[at - 1] != "#"; --at) {
        if (tokens[at - 1] == "const" || tokens[at - 1].text.starts_with("fragpu_constant_")) return true;
    }
    return false;
}

}  // namespace

std::string without_branching_choices(std::string_view glsl) {
    if (glsl.find('?') == std::string_view::npos) return std::string(glsl);
    const Source source("generated", glsl, Errc::compile_failed, std::string::npos);
    const Tokens tokens = tokenize(source);

    std::string text = source.text();
    std::map<std::size_t, std::string, std::greater<>> insertions;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        if (tokens[at] != "?" || is_in_a_constant(tokens, at)) continue;
        const std::size_t colon = end_of_side(tokens, at);
        const Token& last = tokens[end_of_side(tokens, colon) - 1];
        text[tokens[at].offset] = text[tokens[colon].offset] = ',';
        insertions[tokens[start_of_condition(tokens, at)].offset] += "fragpu_choose(";
        insertions[last.offset + last.text.size()] += ')';
    }
    for (const auto& [offset, inserted] : insertions) text.insert(offset, inserted);
    return text;
}

}  // namespace fragpu::kernel
