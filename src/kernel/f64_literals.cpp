#include "kernel/f64_literals.hpp"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>

#include "kernel/literals.hpp"

namespace fragpu::kernel {
namespace {

/// Throws for one that its type cannot hold, which GLSL would wrap or make zero.
double literal_value(const Source& source, const Token& number, bool negated) {
    const std::string& text = number.text;
    if (const auto whole = integer_value(number)) {
        const long long value = negated ? -*whole : *whole;
        if (is_uint_literal(number) ? value >= 0 : std::in_range<std::int32_t>(value))
            return static_cast<double>(value);
        source.fail_at(number.offset, "this number is out of its type's range; write ", value, ".0");
    }
    const std::optional<double> real = written_value(number);
    const bool vanishes = real == 0.0 && text.find_first_of("123456789") < text.find_first_of("eE");
    if (!real || vanishes) {
        source.fail_at(number.offset,
                       "this number is malformed, or out of its type's range; with a decimal point and no "
                       "suffix, it can be from 5e-324 to 1.7e308");
    }
    return negated ? -*real : *real;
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
    return literal_value(code.source(), tokens[at], negated);
}

/// The token from which to_f64 is the kernel's own function, struct or array parameter, or else the end.
std::size_t start_of_own_to_f64(const Code& code, std::span<const Parameter> parameters) {
    if (std::ranges::any_of(parameters,
                            [](const Parameter& p) { return p.is_array() && p.name == "to_f64"; }))
        return 0;
    const Tokens& tokens = code.tokens();
    for (std::size_t at = 1; at < tokens.size(); ++at) {
        if (tokens[at] != "to_f64") continue;
        const Token& before = tokens[at - 1];
        const bool after_type =
            before == "]" || (before.is_name() && before != "return" && before != "else" && before != "do");
        if (before == "struct" || (code.is_call(at) && after_type)) return at;
    }
    return tokens.size();
}

}  // namespace

Code with_f64_literals(const Code& code, std::span<const Parameter> parameters) {
    const Tokens& tokens = code.tokens();
    const std::size_t own = start_of_own_to_f64(code, parameters);
    Tokens folded;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        const Token& token = tokens[at];
        const bool converts = at < own && token == "to_f64" && code.is_call(at);
        const auto value = converts ? argument_value(code, at) : std::nullopt;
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
