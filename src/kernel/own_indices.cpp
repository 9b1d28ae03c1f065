#include "kernel/own_indices.hpp"

#include <algorithm>
#include <initializer_list>
#include <string_view>

#include "kernel/words.hpp"

namespace fragpu::kernel {
namespace {

bool is_among(const Token& token, std::initializer_list<std::string_view> texts) {
    return std::ranges::find(texts, token.text) != texts.end();
}

bool takes_values(const Token& token) {
    return is_among(token,
                    {"+", "-", "*", "/", "%", "==", "!=", "<", ">", "<=", ">=", "<<", ">>", "&", "|", "^"});
}

/// Whether the innermost bracket around `at` is of a call that has no `out` parameter.
bool is_in_reading_call(const Code& code, const Kernel& kernel, std::size_t at) {
    const Tokens& tokens = code.tokens();
    for (--at; !is_among(tokens[at], {"(", "[", "{"}); --at) {
        if (is_among(tokens[at], {")", "]", "}"})) at = code.partner(at);
    }
    if (!code.is_call(at - 1)) return false;
    const std::string& callee = tokens[at - 1].text;
    const auto parameter = std::ranges::find(kernel.parameters, callee, &Parameter::name);
    return is_type(callee) || (parameter != kernel.parameters.end() && parameter->is_array());
}

/// Whether the name at `at`, inside a function's body, is surely neither changed nor declared there.
bool is_only_read(const Code& code, const Kernel& kernel, std::size_t at) {
    const Token& before = code.tokens()[at - 1];
    const Token& after = code.tokens()[at + 1];
    if (is_among(before, {"++", "--"})) return false;
    if (takes_values(after)) return true;
    if (!is_among(after, {")", "]", ",", ";", "?", ":", "&&", "||"})) return false;
    if (takes_values(before) || is_among(before, {"=", "[", "return"})) return true;
    return is_among(before, {"(", ","}) && is_in_reading_call(code, kernel, at);
}

}  // namespace

OwnIndexRange own_index_range(const Code& code, const Kernel& kernel) {
    const Tokens& tokens = code.tokens();
    OwnIndexRange body;
    std::size_t name = 0;
    for (const Code::Declaration& declaration : code.declarations()) {
        if (declaration.kind != Code::Declaration::Kind::function || tokens[declaration.name] != "gpu")
            continue;
        name = declaration.name;
        body = {code.partner(declaration.end - 1), declaration.end};
    }
    const auto& indices = kernel.signature.indices;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        if (at != name && tokens[at] == "gpu" && code.is_call(at)) return {};
        const bool is_index =
            body.contains(at) && std::ranges::find(indices, tokens[at].text) != indices.end();
        if (is_index && !is_only_read(code, kernel, at)) return {};
    }
    return body;
}

}  // namespace fragpu::kernel
