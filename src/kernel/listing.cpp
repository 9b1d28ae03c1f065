#include "kernel/listing.hpp"

#include <algorithm>

#include "kernel/choices.hpp"
#include "kernel/names.hpp"

namespace fragpu::kernel {
namespace {

/// Macro expansion can put side by side two tokens that would read as one, such as `-` and `-x`.
bool could_merge(const Token& left, const Token& right) {
    const auto separates = [](const Token& token) {
        return token.text.size() == 1 &&
               std::string_view("()[]{},;").find(token.text[0]) != std::string_view::npos;
    };
    if (separates(left) || separates(right)) return false;
    if (left.kind == Token::Kind::number || right.kind == Token::Kind::number) return left != "-";
    return left.kind == right.kind;
}

/// The token after an accessor's call that starts at `at`, or else `at`. Mesa's preprocessor drops the line
/// breaks in a macro's arguments, so with any there it would give every later error too early a line.
std::size_t end_of_read(TokenSpan tokens, std::size_t at) {
    if (!names::is_read_macro(tokens[at].text)) return at;
    std::ptrdiff_t depth = 0;
    do {
        const std::string& text = tokens[++at].text;  // One that the rewrite made can hold brackets.
        depth += std::ranges::count(text, '(') - std::ranges::count(text, ')');
    } while (depth > 0);
    return at + 1;
}

}  // namespace

void Listing::add(std::string_view lines) {
    text_ += lines;
    origins_.insert(origins_.end(), static_cast<std::size_t>(std::ranges::count(lines, '\n')), origin_);
}

void Listing::add_generated(std::string_view lines) {
    flattens_choices_ ? add(without_branching_choices(lines)) : add(lines);
}

void Listing::add_tokens(TokenSpan tokens, Style style) {
    constexpr std::size_t max_indent = 40;
    for (std::size_t at = 0; at < tokens.size();) {
        attribute_to({Origin::Kind::token, at});
        std::string text = std::string(std::min(tokens[at].spaces, max_indent), ' ') + tokens[at].text;
        std::size_t unbroken = end_of_read(tokens, at);
        for (++at; at < tokens.size(); ++at) {
            if (at >= unbroken && (style == Style::token_a_line || tokens[at].starts_line)) break;
            if (at >= unbroken) unbroken = end_of_read(tokens, at);
            if (tokens[at].spaces > 0 || could_merge(tokens[at - 1], tokens[at])) text += ' ';
            text += tokens[at].text;
        }
        add(text + '\n');
    }
    attribute_to({});
}

}  // namespace fragpu::kernel
