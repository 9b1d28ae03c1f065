#include "compiler/syntax/macros.hpp"

#include <algorithm>
#include <iterator>
#include <set>
#include <utility>

namespace fragpu::compiler {
namespace {

constexpr std::size_t bytes_in_a_token = 64;  // A longer one counts as several.

bool same_text(const Tokens& a, const Tokens& b) {
    return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                      [](const Token& x, const Token& y) { return x.text == y.text; });
}

/// As it would be written between double quotes.
std::string escaped(std::string_view text) {
    std::string written;
    for (const char c : text) append(written, c == '"' || c == '\\' ? "\\" : "", c);
    return written;
}

}  // namespace

bool Macros::define(TokenSpan definition) {
    const Token& name = definition.front();
    TokenSpan body = definition.subspan(1);
    Macro macro;
    if (!body.empty() && body[0] == "(" && body[0].spaces == 0) {
        const auto close = std::find(body.begin(), body.end(), ")");
        if (close == body.end()) source_.fail_at(body[0].offset, "this '(' is never closed");
        read_parameters(body[0], {body.begin() + 1, close}, macro);
        body = {close + 1, body.end()};
    }
    macro.body.assign(body.begin(), body.end());
    check_body(name, macro);

    const auto [found, is_new] = macros_.try_emplace(name.text);
    Macro& known = found->second;
    const bool is_same = !is_new && known.takes_arguments == macro.takes_arguments &&
                         known.is_variadic == macro.is_variadic && known.parameters == macro.parameters &&
                         same_text(known.body, macro.body);
    if (!is_same) known = std::move(macro);
    return !is_new && !is_same;
}

void Macros::read_parameters(const Token& bracket, TokenSpan list, Macro& macro) const {
    macro.takes_arguments = true;
    std::set<std::string_view> seen;
    for (TokenSpan parameter : split_at_commas(list)) {
        if (macro.is_variadic) source_.fail_at(bracket.offset, "no parameter can follow a macro's '...'");
        macro.is_variadic = !parameter.empty() && parameter.back() == "...";
        if (macro.is_variadic) parameter = parameter.first(parameter.size() - 1);
        const bool is_unnamed = macro.is_variadic && parameter.empty();
        if (!is_unnamed && (parameter.size() != 1 || !parameter[0].is_name()))
            source_.fail_at(bracket.offset, "a macro's parameters are names, with commas between them");
        if (!is_unnamed && !seen.insert(parameter[0].text).second)
            source_.fail_at(parameter[0].offset, "this macro already has a parameter '", parameter[0].text,
                            "'");
        macro.parameters.push_back(is_unnamed ? "__VA_ARGS__" : parameter[0].text);
    }
}

void Macros::check_body(const Token& name, const Macro& macro) const {
    const Tokens& body = macro.body;
    if (!body.empty() && (body.front() == "##" || body.back() == "##"))
        source_.fail_at(name.offset, "'##' needs a token on either side");
    const std::set<std::string_view> parameters(macro.parameters.begin(), macro.parameters.end());
    for (std::size_t at = 0; at < body.size(); ++at) {
        if (makes_string(macro, body[at]) &&
            (at + 1 == body.size() || !parameters.contains(body[at + 1].text)))
            source_.fail_at(body[at].offset, "'#' needs one of the macro's parameters after it");
    }
}

bool Macros::makes_string(const Macro& macro, const Token& token) const {
    return dialect_ == Dialect::c && macro.takes_arguments && token == "#";
}

void Macros::define(const std::string& name, int value) {
    macros_[name].predefined = true;
    macros_[name].body = {Token{.kind = Token::Kind::number, .text = concat(value)}};
}

Tokens Macros::expand(Tokens tokens) {
    const auto is_macro = [this](const Token& token) { return token.is_name() && defines(token.text); };
    if (std::ranges::none_of(tokens, is_macro)) return tokens;
    Items items;
    items.reserve(tokens.size());
    for (Token& token : tokens) items.push_back({std::move(token)});
    tokens.clear();
    for (Item& item : expand_items(std::move(items), 0)) tokens.push_back(std::move(item.token));
    return tokens;
}

Tokens Macros::expand_around_defined(Tokens tokens) {
    spares_defined_ = true;
    tokens = expand(std::move(tokens));
    spares_defined_ = false;
    return tokens;
}

/// Null unless the item, which comes after those `before`, could be expanded.
Macros::Macro* Macros::macro_named(const Item& item, const Items& before) {
    if (item.final || !item.token.is_name()) return nullptr;
    if (spares_defined_ && !before.empty()) {
        const std::size_t back = before.size() > 1 && before.back().token == "(" ? 2 : 1;
        if (before[before.size() - back].token == "defined") return nullptr;
    }
    const auto found = macros_.find(item.token.text);
    return found == macros_.end() ? nullptr : &found->second;
}

Macros::Items Macros::expand_items(Items items, int depth) {
    Items& stack = items;  // The next item is at the back.
    std::reverse(stack.begin(), stack.end());
    const auto next_is_bracket = [&stack] {
        for (; !stack.empty() && stack.back().ends != nullptr; stack.pop_back()) {
            stack.back().ends->expanding = false;
        }
        return !stack.empty() && stack.back().token == "(";
    };

    Items expanded;
    expanded.reserve(stack.size());
    std::size_t unread = stack.size();  // No item below this comes from a macro.
    while (!stack.empty()) {
        Item item = std::move(stack.back());
        stack.pop_back();
        if (item.ends != nullptr) {
            item.ends->expanding = false;
            continue;
        }
        Macro* macro = macro_named(item, expanded);
        if (macro == nullptr || macro->expanding || (macro->takes_arguments && !next_is_bracket())) {
            item.final = item.final || (macro != nullptr && macro->expanding);
            expanded.push_back(std::move(item));
            continue;
        }
        const bool is_outermost = depth == 0 && stack.size() < unread;
        if (is_outermost) outermost_ = item.token.offset;
        std::vector<Items> arguments;
        if (macro->takes_arguments) arguments = take_arguments(stack, item.token, *macro);
        Items replacement = substitute({item.token, *macro, std::move(arguments), depth});
        macro->expanding = true;
        unread = std::min(unread, stack.size());
        stack.push_back({Token(), false, macro});
        std::move(replacement.rbegin(), replacement.rend(), std::back_inserter(stack));
    }
    return expanded;
}

std::vector<Macros::Items> Macros::take_arguments(Items& stack, const Token& name, const Macro& macro) {
    std::vector<Items> arguments(1);
    stack.pop_back();
    for (int depth = 1;;) {
        if (stack.empty()) source_.fail_at(name.offset, "the arguments of macro '", name.text, "' never end");
        Item item = std::move(stack.back());
        stack.pop_back();
        spend(name, 1);
        if (item.token == "(") ++depth;
        if (item.token == ")" && --depth == 0) break;
        const bool takes_the_rest = macro.is_variadic && arguments.size() == macro.parameters.size();
        if (item.ends != nullptr) {
            item.ends->expanding = false;
        } else if (item.token == "," && depth == 1 && !takes_the_rest) {
            arguments.emplace_back();
        } else {
            arguments.back().push_back(std::move(item));
        }
    }
    if (macro.parameters.empty() && arguments.size() == 1 && arguments[0].empty()) arguments.clear();
    const std::size_t least = macro.parameters.size() - (macro.is_variadic ? 1 : 0);
    if (arguments.size() < least || arguments.size() > macro.parameters.size()) {
        source_.fail_at(name.offset, "macro '", name.text, "' takes ", macro.is_variadic ? "at least " : "",
                        count_of(least, "argument", "arguments"), ", not ", arguments.size());
    }
    arguments.resize(macro.parameters.size());
    return arguments;
}

const Macros::Items* Macros::Use::argument_for(const Token& parameter) const {
    if (!parameter.is_name()) return nullptr;
    const auto found = std::ranges::find(macro.parameters, parameter.text);
    if (found == macro.parameters.end()) return nullptr;
    return &arguments[static_cast<std::size_t>(found - macro.parameters.begin())];
}

Macros::Items Macros::substitute(const Use& use) {
    const int max_depth = dialect_ == Dialect::c ? 256 : 64;
    if (use.depth > max_depth)
        source_.fail_at(Errc::limit_exceeded, use.name.offset, "macros nest more than ", max_depth, " deep");
    const Tokens& body = use.macro.body;
    Items result;
    bool has_left_operand = false;  // Whether `##` would have something to paste onto.
    for (std::size_t at = 0, next = 0; at < body.size(); at = next) {
        next = at + (makes_string(use.macro, body[at]) ? 2 : 1);
        if (body[at] == "##") continue;
        const bool after_paste = at > 0 && body[at - 1] == "##";
        Items piece = piece_at(use, at, after_paste || (next < body.size() && body[next] == "##"));
        spend(use.name, weight_of(piece) + 1 + use.macro.parameters.size() / 16);

        // GNU's `, ## __VA_ARGS__` pastes nothing, and loses its comma if there are no arguments.
        const bool after_comma = after_paste && has_left_operand && use.macro.is_variadic &&
                                 body[at - 2] == "," && body[at] == use.macro.parameters.back();
        if (after_comma && piece.empty()) result.pop_back();
        has_left_operand = has_left_operand && after_paste && !after_comma;
        const bool pastes = has_left_operand && !piece.empty();
        if (pastes) {
            paste(result.back(), piece.front().token);
            spend(use.name, result.back().token.text.size() / bytes_in_a_token);
        }
        has_left_operand = has_left_operand || !piece.empty();
        std::move(piece.begin() + (pastes ? 1 : 0), piece.end(), std::back_inserter(result));
    }
    if (!result.empty()) {
        result.front().token.starts_line = use.name.starts_line;
        result.front().token.spaces = use.name.spaces;
    }
    return result;
}

/// What takes the place of one token of the body, or of a `#` and its parameter.
Macros::Items Macros::piece_at(const Use& use, std::size_t at, bool is_pasted) {
    if (use.macro.predefined) return {{predefined_value(use.name, use.macro)}};
    const Token& written = use.macro.body[at];
    if (const Items* argument = use.argument_for(written)) {
        spend(use.name, weight_of(*argument));
        Items piece = is_pasted ? *argument : expand_items(*argument, use.depth + 1);
        if (dialect_ == Dialect::c && !piece.empty()) {
            piece.front().token.starts_line = false;
            piece.front().token.spaces = written.spaces;
        }
        return piece;
    }
    Items piece{{written}};
    Token& token = piece[0].token;
    if (dialect_ == Dialect::c) token.offset = use.name.offset;
    if (makes_string(use.macro, written)) {
        std::string text;
        for (const Item& item : *use.argument_for(use.macro.body[at + 1])) {
            const Token& part = item.token;
            if (!text.empty() && (part.spaces > 0 || part.starts_line)) text += ' ';
            text += part.kind == Token::Kind::string ? escaped(part.text) : part.text;
            if (part == "\"" || part == "'") refuse_strays(source_, dialect_, {&part, 1});
            spend(use.name, 1);
        }
        token.kind = Token::Kind::string;
        token.text = concat('"', text, '"');
    }
    return piece;
}

Token Macros::predefined_value(const Token& name, const Macro& macro) const {
    const bool is_c = dialect_ == Dialect::c;
    Token value = macro.body.front();
    value.offset = name.offset;
    if (name == "__LINE__") value.text = concat(source_.line_number(is_c ? name.offset : outermost_));
    if (name == "__FILE__" && is_c) {
        value.kind = Token::Kind::string;
        value.text = concat('"', escaped(source_.file_name(name.offset)), '"');
    }
    return value;
}

void Macros::paste(Item& left, const Token& right) const {
    const std::string text = left.token.text + right.text;
    for (const Token& side : {left.token, right}) {
        if (side.kind == Token::Kind::stray) refuse_strays(source_, dialect_, {&side, 1});
    }
    const bool readable = text.size() <= longest_token(dialect_) && text.find("/*") == std::string::npos;
    const Tokens pasted =
        readable ? tokenize(Source("", text, Errc::compile_failed, text.size()), dialect_) : Tokens();
    if (pasted.size() != 1)
        source_.fail_at(left.token.offset, "'##' gives '", text, "', which is not one token");
    left.token.kind = pasted[0].kind;
    left.token.text = pasted[0].text;
    left.final = false;
}

std::size_t Macros::weight_of(const Items& items) {
    std::size_t weight = 0;
    for (const Item& item : items) weight += 1 + item.token.text.size() / bytes_in_a_token;
    return weight;
}

void Macros::spend(const Token& name, std::size_t tokens) {
    expanded_tokens_ += tokens;
    const std::size_t most = dialect_ == Dialect::c ? max_expanded_c_tokens : max_expanded_tokens;
    if (expanded_tokens_ > most)
        source_.fail_at(Errc::limit_exceeded, name.offset, "expanding macros takes more than ", most,
                        " tokens");
}

}  // namespace fragpu::compiler
