#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace fragpu::cli {

/// A word of an expression, and the text that fragpu puts around it.
struct Token {
    enum class Kind { name, number, symbol, end };

    Kind kind = Kind::end;
    std::string text;
    std::size_t offset = 0;
    std::string before{};
    std::string after{};
};

/// The last token is of Kind::end. Any character that starts no name or number is a symbol.
std::vector<Token> tokenize(std::string_view expression);

bool is_name(std::string_view text);

/// What errors call an expression, in place of a file name.
inline constexpr std::string_view expression_name = "expression";

/// As kernel::Source::report(), with the expression on one line.
std::string point_at(std::string_view expression, std::size_t offset, std::string_view message);

}  // namespace fragpu::cli
