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
    if (text.size() > 1 && std::string_view("<>=&|^+-#").find(text[1]) != std::string_view::npos) {
        for (const std::string_view compound : compounds) {
            if (text[0] == compound[0] && text.starts_with(compound)) return compound.size();
        }
    }
    return std::string_view("+-*/%<>=!&|^~?:;,.()[]{}#").find(text[0]) == std::string_view::npos ? 0 : 1;
}

/// 0 unless `text` starts with a string that ends on its line.
std::size_t string_length(std::string_view text, Dialect dialect) {
    const char quote = text[0];
    if (quote != '"' && (quote != '\'' || dialect != Dialect::c)) return 0;
    for (std::size_t at = 1; at < text.size() && text[at] != '\n'; at += text[at] == '\\' ? 2U : 1U) {
        if (text[at] == quote) return at + 1;
    }
    return 0;
}

/// With the signed exponent of a hexadecimal float.
std::size_t c_number_length(std::string_view text) {
    const std::size_t length = number_length(text);
    const bool ends_in_p = text[length - 1] == 'p' || text[length - 1] == 'P';
    const std::string_view rest = text.substr(length);
    return ends_in_p && (rest.starts_with('+') || rest.starts_with('-')) ? length + number_length(rest)
                                                                         : length;
}

struct Lexeme {
    Token::Kind kind;
    std::string_view text;
    std::size_t length;  // As it is written.
};

/// What only C has.
std::optional<Lexeme> c_punctuation(std::string_view text) {
    static constexpr std::array<std::pair<std::string_view, std::string_view>, 8> spellings = {
        {{"->", "->"},
         {"...", "..."},
         {"<:", "["},
         {":>", "]"},
         {"<%", "{"},
         {"%>", "}"},
         {"%:%:", "##"},
         {"%:", "#"}}};
    if (text.size() < 2 || std::string_view(">.:%").find(text[1]) == std::string_view::npos)
        return std::nullopt;
    for (const auto& [written, meant] : spellings) {
        if (text.starts_with(written)) return Lexeme{Token::Kind::punctuation, meant, written.size()};
    }
    return std::nullopt;
}

Lexeme leading_lexeme(std::string_view text, Dialect dialect) {
    const auto lexeme = [text](Token::Kind kind, std::size_t length) {
        return Lexeme{kind, text.substr(0, length), length};
    };
    const bool is_c = dialect == Dialect::c;
    if (starts_number(text))
        return lexeme(Token::Kind::number, is_c ? c_number_length(text) : number_length(text));
    if (is_word(text[0])) return lexeme(Token::Kind::name, name_length(text));
    if (const std::size_t length = string_length(text, dialect)) return lexeme(Token::Kind::string, length);
    if (const auto punctuation = is_c ? c_punctuation(text) : std::nullopt) return *punctuation;
    const std::size_t length = punctuation_length(text);
    return length > 0 ? lexeme(Token::Kind::punctuation, length) : lexeme(Token::Kind::stray, 1);
}

/// What the trigraph at the start of `text` stands for, if there is one.
std::optional<char> trigraph(std::string_view text) {
    if (text.size() < 3 || !text.starts_with("??")) return std::nullopt;
    const std::size_t found = std::string_view("=(/)'<!>-").find(text[2]);
    return found == std::string_view::npos ? std::nullopt : std::optional("#[\\]^{|}~"[found]);
}

/// Text with its backslash-newlines removed, and where each character came from.
struct JoinedLines {
    std::string text;
    std::vector<std::size_t> offsets;

    JoinedLines(std::string_view original, std::size_t start, Dialect dialect) {
        const bool is_c = dialect == Dialect::c;
        offsets.reserve(original.size() - start);
        for (std::size_t at = start, next = 0; at < original.size(); at = next) {
            char c = original[at];
            next = at + 1;
            if (const auto meant = is_c && c == '?' ? trigraph(original.substr(at)) : std::nullopt) {
                c = *meant;
                next = at + 3;
            }
            if (c == '\\') {
                std::size_t end = next;  // C's compilers overlook blanks after the backslash.
                while (is_c && end < original.size() && is_space(original[end])) ++end;
                if (end < original.size() ? original[end] == '\n' : is_c) {
                    next = end + 1;
                    continue;
                }
            }
            text += c;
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

Tokens tokenize(const Source& source, std::size_t start) { return tokenize(source, Dialect::glsl, start); }

Tokens tokenize(const Source& source, Dialect dialect, std::size_t start) {
    const JoinedLines joined(source.text(), start, dialect);
    Tokens tokens;
    bool starts_line = true;
    std::size_t spaces = 0;
    for (std::size_t at = 0; at < joined.text.size();) {
        const std::string_view rest = std::string_view(joined.text).substr(at);
        if (rest[0] == '\n') {
            starts_line = true;
            spaces = 0;
            ++at;
        } else if (is_space(rest[0]) || (rest[0] == '\0' && dialect == Dialect::c)) {
            // Hosts often count the zero that ends a string in the length of a source.
            ++spaces;
            ++at;
        } else if (rest[0] == '/' && rest.starts_with("//")) {
            if (dialect == Dialect::glsl) refuse_continued_comment(source, joined.offsets[at + 1]);
            at += std::min(rest.find('\n'), rest.size());
        } else if (rest[0] == '/' && rest.starts_with("/*")) {
            const std::size_t end = rest.find("*/", 2);
            if (end == std::string_view::npos) source.fail_at(joined.offsets[at], "this comment never ends");
            ++spaces;
            at += end + 2;
        } else {
            const auto [kind, text, length] = leading_lexeme(rest, dialect);
            if (kind != Token::Kind::string && length > longest_token(dialect)) {
                source.fail_at(Errc::limit_exceeded, joined.offsets[at], "a name or number has at most ",
                               longest_token(dialect), " characters");
            }
            tokens.push_back({kind, std::string(text), joined.offsets[at], std::exchange(starts_line, false),
                              std::exchange(spaces, 0)});
            // In C an unclosed quote takes the rest of its line, so that the line is searched only once.
            const bool is_unclosed =
                dialect == Dialect::c && length == 1 && (rest[0] == '"' || rest[0] == '\'');
            at += is_unclosed ? std::min(rest.find('\n'), rest.size()) : length;
        }
    }
    return tokens;
}

void refuse_strays(const Source& source, TokenSpan tokens) { refuse_strays(source, Dialect::glsl, tokens); }

void refuse_strays(const Source& source, Dialect dialect, TokenSpan tokens) {
    const bool is_c = dialect == Dialect::c;
    for (const Token& token : tokens) {
        if (token.kind != Token::Kind::stray && !token.text.starts_with('#')) continue;
        const auto byte = static_cast<unsigned char>(token.text[0]);
        if (byte >= 0x80)
            source.fail_at(token.offset, "outside comments", is_c ? " and strings, OpenCL C" : ", GLSL",
                           " takes only ASCII characters");
        if (byte < ' ' || byte == 0x7F) source.fail_at(token.offset, "stray control character ", int{byte});
        if (token == "\"") source.fail_at(token.offset, "this string never ends");
        if (is_c && token == "'") source.fail_at(token.offset, "this character constant never ends");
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
