#include "compiler/syntax/token.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>
#include <utility>

#include "support/characters.hpp"

namespace fragpu::compiler {
namespace {

bool is_space(char c) { return c == ' ' || c == '\t' || c == '\v' || c == '\f'; }

std::size_t name_length(std::string_view text) {
    std::size_t length = 0;
    while (length < text.size() && is_word(text[length])) ++length;
    return length;
}

std::size_t punctuation_length(std::string_view text) {
    static constexpr std::array<std::string_view, 22> compounds = {
        "<<=", ">>=", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "^^",
        "++",  "--",  "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "##"};
    for (const std::string_view compound : compounds) {
        if (text[0] == compound[0] && text.starts_with(compound)) return compound.size();
    }
    return std::string_view("+-*/%<>=!&|^~?:;,.()[]{}#").find(text[0]) == std::string_view::npos ? 0 : 1;
}

/// 0 unless `text` starts with a string that ends on its line.
std::size_t string_length(std::string_view text) {
    if (text[0] != '"') return 0;
    for (std::size_t at = 1; at < text.size() && text[at] != '\n'; at += text[at] == '\\' ? 2U : 1U) {
        if (text[at] == '"') return at + 1;
    }
    return 0;
}

Token leading_token(std::string_view text) {
    const auto token = [text](Token::Kind kind, std::size_t length) {
        return Token{.kind = kind, .text = std::string(text.substr(0, length))};
    };
    if (starts_number(text)) return token(Token::Kind::number, number_length(text));
    if (is_word(text[0])) return token(Token::Kind::name, name_length(text));
    if (const std::size_t length = string_length(text)) return token(Token::Kind::string, length);
    const std::size_t length = punctuation_length(text);
    return length > 0 ? token(Token::Kind::punctuation, length) : token(Token::Kind::stray, 1);
}

/// Text with its backslash-newlines removed, and where each character came from.
struct JoinedLines {
    std::string text;
    std::vector<std::size_t> offsets;

    JoinedLines(std::string_view original, std::size_t start) {
        for (std::size_t at = start; at < original.size(); ++at) {
            if (original.substr(at, 2) == "\\\n") {
                ++at;
                continue;
            }
            text += original[at];
            offsets.push_back(at);
        }
    }
};

/// GLSL would make the next line part of such a comment, or not, as its version and unseen blanks decide.
void refuse_continued_comment(const Source& source, std::size_t start) {
    const std::string_view rest = std::string_view(source.text()).substr(start);
    std::string_view comment = rest.substr(0, rest.find('\n'));
    while (is_space(comment.back())) comment.remove_suffix(1);
    if (!comment.ends_with('\\')) return;
    const bool may_be_half_a_character = static_cast<unsigned char>(comment[comment.size() - 2]) >= 0x80;
    source.fail_at(
        start + comment.size() - 1,
        "this // comment ends in a backslash, which would hide the next line; remove it, or use /* */",
        may_be_half_a_character
            ? ". If you see none, it is half of a character in Shift-JIS or the like: save the file as UTF-8"
            : "");
}

}  // namespace

Tokens tokenize(const Source& source, std::size_t start) {
    const JoinedLines joined(source.text(), start);
    Tokens tokens;
    bool starts_line = true;
    std::size_t spaces = 0;
    for (std::size_t at = 0; at < joined.text.size();) {
        const std::string_view rest = std::string_view(joined.text).substr(at);
        if (rest[0] == '\n') {
            starts_line = true;
            spaces = 0;
            ++at;
        } else if (is_space(rest[0])) {
            ++spaces;
            ++at;
        } else if (rest.starts_with("//")) {
            refuse_continued_comment(source, joined.offsets[at + 1]);
            at += std::min(rest.find('\n'), rest.size());
        } else if (rest.starts_with("/*")) {
            const std::size_t end = rest.find("*/", 2);
            if (end == std::string_view::npos) source.fail_at(joined.offsets[at], "this comment never ends");
            ++spaces;
            at += end + 2;
        } else {
            Token& token = tokens.emplace_back(leading_token(rest));
            token.offset = joined.offsets[at];
            token.starts_line = std::exchange(starts_line, false);
            token.spaces = std::exchange(spaces, 0);
            if (token.kind != Token::Kind::string && token.text.size() > max_token_length) {
                source.fail_at(Errc::limit_exceeded, token.offset, "a name or number has at most ",
                               max_token_length, " characters");
            }
            at += token.text.size();
        }
    }
    return tokens;
}

void refuse_strays(const Source& source, TokenSpan tokens) {
    for (const Token& token : tokens) {
        if (token.kind != Token::Kind::stray && token != "#" && token != "##") continue;
        const auto byte = static_cast<unsigned char>(token.text[0]);
        if (byte >= 0x80) source.fail_at(token.offset, "outside comments, GLSL takes only ASCII characters");
        if (byte < ' ' || byte == 0x7F) source.fail_at(token.offset, "stray control character ", int{byte});
        if (token == "\"") source.fail_at(token.offset, "this string never ends");
        source.fail_at(token.offset, "stray '", token.text, "'");
    }
}

std::optional<long long> integer_value(const Token& token) {
    if (token.kind != Token::Kind::number) return std::nullopt;
    std::string_view digits = token.text;
    if (digits.ends_with('u') || digits.ends_with('U')) digits.remove_suffix(1);
    int base = digits.starts_with('0') ? 8 : 10;
    if (digits.starts_with("0x") || digits.starts_with("0X")) {
        base = 16;
        digits.remove_prefix(2);
    }
    std::uint32_t value = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value, base);
    if (error != std::errc() || end != digits.data() + digits.size()) return std::nullopt;
    return value;
}

std::vector<TokenSpan> split_at_commas(TokenSpan tokens) {
    std::vector<TokenSpan> parts;
    std::size_t start = 0;
    int depth = 0;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        const Token& token = tokens[at];
        if (opens(token)) ++depth;
        if (closes(token)) --depth;
        if (token == "," && depth == 0) {
            parts.push_back(tokens.subspan(start, at - start));
            start = at + 1;
        }
    }
    if (!tokens.empty()) parts.push_back(tokens.subspan(start));
    return parts;
}

}  // namespace fragpu::compiler
