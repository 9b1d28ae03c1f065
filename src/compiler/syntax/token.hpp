#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/syntax/source.hpp"

namespace fragpu::compiler {

/// The kernel language is written by GLSL's rules, and OpenCL C by those of C99.
enum class Dialect { glsl, c };

struct Token {
    enum class Kind { name, number, string, punctuation, stray };

    Kind kind = Kind::stray;
    std::string text{};
    std::size_t offset = 0;    ///< Where the user wrote it.
    bool starts_line = false;  ///< It is the first on its line.
    std::size_t spaces = 0;    ///< The white space before it, on its line.

    bool is_name() const { return kind == Kind::name; }
    bool operator==(std::string_view other) const { return text == other; }
};

inline bool opens(const Token& token) { return token == "(" || token == "[" || token == "{"; }
inline bool closes(const Token& token) { return token == ")" || token == "]" || token == "}"; }

using Tokens = std::vector<Token>;
using TokenSpan = std::span<const Token>;

inline constexpr std::size_t max_token_length = 255;
inline constexpr std::size_t max_c_token_length = 1023;  ///< Any double fits, written with `%f`.

constexpr std::size_t longest_token(Dialect dialect) {
    return dialect == Dialect::c ? max_c_token_length : max_token_length;
}

/// Splits GLSL into tokens, dropping comments and joining continued lines. A character that GLSL
/// does not have becomes a stray token, because it is harmless in a part that `#if` leaves out.
/// Throws for a `//` comment that ends in a backslash. It reads from `start` to the source's end.
Tokens tokenize(const Source& source, std::size_t start = 0);

/// C has `->`, `...` and hexadecimal floats too, and continued comments. Its character constants are strings
/// that start with `'`, and its digraphs and trigraphs come out as what they stand for.
Tokens tokenize(const Source& source, Dialect dialect, std::size_t start = 0);

/// Throws at the first stray token, if there is one.
void refuse_strays(const Source& source, TokenSpan tokens);
void refuse_strays(const Source& source, Dialect dialect, TokenSpan tokens);

/// The value of a decimal, octal or hexadecimal literal of up to 32 bits, with or without a `u`.
std::optional<long long> integer_value(const Token& token);

inline bool is_uint_literal(const Token& token) {
    return integer_value(token) && token.text.find_first_of("uU") != std::string::npos;
}

/// Splits at the commas that are outside all brackets. No tokens give no parts.
std::vector<TokenSpan> split_at_commas(TokenSpan tokens);

}  // namespace fragpu::compiler
