#include "kernel/f64_literals.hpp"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>

#include "kernel/literals.hpp"

namespace fragpu::kernel {
namespace {

/// The value that a literal has in its own type, in which integers wrap.
std::optional<double> literal_value(const Token& number, bool negated) {
    if (const auto whole = integer_value(number)) {
        const auto bits = static_cast<std::uint32_t>(negated ? -*whole : *whole);
        if (number.text.ends_with('u') || number.text.ends_with('U')) return bits;
        return static_cast<std::int32_t>(bits);
    }
    std::optional<double> real = double_value(number);
    if (!real) real = float_value(number);
    return real && negated ? -*real : real;
}

/// Of the call at `at`, if its argument is a literal. Brackets around that, as from a macro, are ignored.
std::optional<double> argument_value(const Code& code, std::size_t at) {
    const Tokens& tokens = code.tokens();
    std::size_t end = code.partner(at + 1);
    bool negated = false;
    for (at += 2; at + 1 < end; ++at) {
        if (tokens[at] == "(" && code.partner(at) == end - 1) {
            --end;
        } else if (tokens[at] == "-") {
            negated = !negated;
        } else if (tokens[at] != "+") {
            return std::nullopt;
        }
    }
    if (tokens[at].kind != Token::Kind::number) return std::nullopt;
    const std::optional<double> value = literal_value(tokens[at], negated);
    if (!value)
        code.source().fail_at(tokens[at].offset, "this number is malformed, or out of its type's range");
    return value;
}

/// Whether the kernel has a function, a struct or an array parameter called to_f64.
bool has_own_to_f64(const Code& code, std::span<const Parameter> parameters) {
    const Tokens& tokens = code.tokens();
    for (std::size_t at = 1; at < tokens.size(); ++at) {
        const Token& before = tokens[at - 1];
        if (tokens[at] != "to_f64") continue;
        if (before == "struct" || (code.is_call(at) && before.is_name() && before != "return")) return true;
    }
    return std::ranges::any_of(parameters,
                               [](const Parameter& p) { return p.is_array() && p.name == "to_f64"; });
}

}  // namespace

Code with_f64_literals(Code code, std::span<const Parameter> parameters) {
    const Tokens& tokens = code.tokens();
    const auto is_to_f64 = [](const Token& token) { return token == "to_f64"; };
    if (std::ranges::none_of(tokens, is_to_f64) || has_own_to_f64(code, parameters)) return code;

    Tokens folded;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        const Token& token = tokens[at];
        const auto value = is_to_f64(token) && code.is_call(at) ? argument_value(code, at) : std::nullopt;
        if (!value) {
            folded.push_back(token);
            continue;
        }
        Tokens bits = tokenize(Source("", exact_f64(*value), Errc::compile_failed, max_kernel_bytes));
        for (Token& each : bits) each.offset = token.offset;
        bits[0].starts_line = token.starts_line;
        bits[0].spaces = token.spaces;
        folded.insert(folded.end(), bits.begin(), bits.end());
        at = code.partner(at + 1);
    }
    return {code.source(), std::move(folded)};
}

}  // namespace fragpu::kernel
