#include "compiler/syntax/macros.hpp"

#include <algorithm>
#include <set>
#include <utility>

namespace fragpu::compiler {
namespace {

constexpr int max_argument_depth = 64;

bool same_text(const Tokens& a, const Tokens& b) {
    return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                      [](const Token& x, const Token& y) { return x.text == y.text; });
}

}  // namespace

void Macros::define(TokenSpan definition) {
    const Token& name = definition.front();
    TokenSpan body = definition.subspan(1);
    Macro macro;
    if (!body.empty() && body[0] == "(" && body[0].spaces == 0) {
        const auto close = std::find(body.begin(), body.end(), ")");
        if (close == body.end()) source_.fail_at(body[0].offset, "this '(' is never closed");
        std::set<std::string_view> seen;
        for (const TokenSpan parameter : split_at_commas({body.begin() + 1, close})) {
            if (parameter.size() != 1 || !parameter[0].is_name()) {
                source_.fail_at(body[0].offset, "a macro's parameters are names, with commas between them");
            }
            if (!seen.insert(parameter[0].text).second)
                source_.fail_at(parameter[0].offset, "this macro already has a parameter '",
                                parameter[0].text, "'");
            macro.parameters.push_back(parameter[0].text);
        }
        macro.takes_arguments = true;
        body = {close + 1, body.end()};
    }
    if (!body.empty() && (body.front() == "##" || body.back() == "##")) {
        source_.fail_at(name.offset, "'##' needs a token on either side");
    }
    macro.body.assign(body.begin(), body.end());

    const Macro& known = macros_.try_emplace(name.text, macro).first->second;
    if (known.takes_arguments != macro.takes_arguments || known.parameters != macro.parameters ||
        !same_text(known.body, macro.body)) {
        source_.fail_at(name.offset, "'", name.text, "' is already defined as something else");
    }
}

void Macros::define(const std::string& name, int value) {
    macros_[name].predefined = true;
    macros_[name].body = {Token{.kind = Token::Kind::number, .text = concat(value)}};
}

Tokens Macros::expand(TokenSpan tokens) {
    const auto is_macro = [this](const Token& token) { return token.is_name() && defines(token.text); };
    if (std::ranges::none_of(tokens, is_macro)) return {tokens.begin(), tokens.end()};
    Items items;
    for (const Token& token : tokens) items.push_back({token});
    Tokens expanded;
    for (Item& item : expand_items(std::move(items), 0)) expanded.push_back(std::move(item.token));
    return expanded;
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
    std::size_t unread = stack.size();  // No item below this comes from a macro.
    while (!stack.empty()) {
        Item item = std::move(stack.back());
        stack.pop_back();
        if (item.ends != nullptr) {
            item.ends->expanding = false;
            continue;
        }
        const auto found = item.final ? macros_.end() : macros_.find(item.token.text);
        Macro* macro = found == macros_.end() ? nullptr : &found->second;
        if (macro == nullptr || macro->expanding || (macro->takes_arguments && !next_is_bracket())) {
            item.final = item.final || (macro != nullptr && macro->expanding);
            expanded.push_back(std::move(item));
            continue;
        }
        const bool is_outermost = depth == 0 && stack.size() < unread;
        if (is_outermost) outermost_ = item.token.offset;
        std::vector<Items> arguments;
        if (macro->takes_arguments) arguments = take_arguments(stack, item.token, *macro);
        const Items replacement = substitute(item.token, *macro, arguments, depth);
        macro->expanding = true;
        unread = std::min(unread, stack.size());
        stack.push_back({Token(), false, macro});
        stack.insert(stack.end(), replacement.rbegin(), replacement.rend());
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
        if (item.ends != nullptr) {
            item.ends->expanding = false;
        } else if (item.token == "," && depth == 1) {
            arguments.emplace_back();
        } else {
            arguments.back().push_back(std::move(item));
        }
    }
    if (macro.parameters.empty() && arguments.size() == 1 && arguments[0].empty()) arguments.clear();
    if (arguments.size() != macro.parameters.size()) {
        source_.fail_at(name.offset, "macro '", name.text, "' takes ",
                        count_of(macro.parameters.size(), "argument", "arguments"), ", not ",
                        arguments.size());
    }
    return arguments;
}

Macros::Items Macros::substitute(const Token& name, const Macro& macro, const std::vector<Items>& arguments,
                                 int depth) {
    if (depth > max_argument_depth) {
        source_.fail_at(Errc::limit_exceeded, name.offset, "macros nest more than ", max_argument_depth,
                        " deep");
    }
    Items result;
    bool has_left_operand = false;  // Whether `##` would have something to paste onto.
    for (std::size_t at = 0; at < macro.body.size(); ++at) {
        const Token& token = macro.body[at];
        if (token == "##") continue;
        const bool after_paste = at > 0 && macro.body[at - 1] == "##";
        const bool before_paste = at + 1 < macro.body.size() && macro.body[at + 1] == "##";

        Items piece{{token}};
        const auto parameter = std::find(macro.parameters.begin(), macro.parameters.end(), token.text);
        if (parameter != macro.parameters.end()) {
            piece = arguments[static_cast<std::size_t>(parameter - macro.parameters.begin())];
            spend(name, weight_of(piece));
            if (!after_paste && !before_paste) piece = expand_items(std::move(piece), depth + 1);
        }
        spend(name, weight_of(piece) + 1 + macro.parameters.size() / 16);

        const bool pastes = after_paste && has_left_operand && !piece.empty();
        if (pastes) paste(result.back().token, piece.front().token);
        result.insert(result.end(), piece.begin() + (pastes ? 1 : 0), piece.end());
        has_left_operand = !piece.empty() || (after_paste && has_left_operand);
    }
    if (!result.empty()) {
        if (macro.predefined) result.front().token.offset = name.offset;
        if (macro.predefined && name == "__LINE__")
            result.front().token.text = concat(source_.line_number(outermost_));
        result.front().token.starts_line = name.starts_line;
        result.front().token.spaces = name.spaces;
    }
    return result;
}

void Macros::paste(Token& left, const Token& right) const {
    const std::string text = left.text + right.text;
    for (const Token& side : {left, right}) {
        if (side.kind == Token::Kind::stray) refuse_strays(source_, {&side, 1});
    }
    const bool readable = text.size() <= max_token_length && text.find("/*") == std::string::npos;
    const Tokens pasted = readable ? tokenize(Source("", text, Errc::compile_failed, text.size())) : Tokens();
    if (pasted.size() != 1) source_.fail_at(left.offset, "'##' gives '", text, "', which is not one token");
    left.kind = pasted[0].kind;
    left.text = text;
}

/// A long string counts as several tokens.
std::size_t Macros::weight_of(const Items& items) {
    std::size_t weight = 0;
    for (const Item& item : items) weight += 1 + item.token.text.size() / max_token_length;
    return weight;
}

void Macros::spend(const Token& name, std::size_t tokens) {
    expanded_tokens_ += tokens;
    if (expanded_tokens_ > max_expanded_tokens) {
        source_.fail_at(Errc::limit_exceeded, name.offset, "expanding macros takes more than ",
                        max_expanded_tokens, " tokens");
    }
}

}  // namespace fragpu::compiler
