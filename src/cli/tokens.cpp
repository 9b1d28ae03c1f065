#include "cli/tokens.hpp"

#include <algorithm>

#include "kernel/source.hpp"
#include "support/characters.hpp"

namespace fragpu::cli {
namespace {

bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

Token first_token(std::string_view text, std::size_t offset) {
    const auto take = [&](Token::Kind kind, std::size_t length) {
        return Token{kind, std::string(text.substr(0, length)), offset};
    };
    const auto run_of = [&](bool (*belongs)(char)) {
        return static_cast<std::size_t>(std::find_if_not(text.begin() + 1, text.end(), belongs) -
                                        text.begin());
    };
    if (starts_number(text)) return take(Token::Kind::number, number_length(text));
    if (is_word(text[0])) return take(Token::Kind::name, run_of(is_word));
    for (const std::string_view pair : {"<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "^^", "**", "//"}) {
        if (text.starts_with(pair)) return take(Token::Kind::symbol, 2);
    }
    return take(Token::Kind::symbol, run_of(continues_character));
}

}  // namespace

std::vector<Token> tokenize(std::string_view expression) {
    std::vector<Token> tokens;
    for (std::size_t offset = 0; offset < expression.size();) {
        if (is_space(expression[offset])) {
            ++offset;
        } else {
            tokens.push_back(first_token(expression.substr(offset), offset));
            offset += tokens.back().text.size();
        }
    }
    tokens.push_back({Token::Kind::end, "", expression.size()});
    return tokens;
}

bool is_name(std::string_view text) {
    return !text.empty() && !is_digit(text[0]) && std::ranges::all_of(text, is_word);
}

std::string point_at(std::string_view expression, std::size_t offset, std::string_view message) {
    std::string line(expression);
    std::ranges::replace_if(line, is_space, ' ');
    return kernel::Source(expression_name, line, Errc::compile_failed, line.size()).report(offset, message);
}

}  // namespace fragpu::cli
