#include "compiler/syntax/directives.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "compiler/syntax/condition.hpp"

namespace fragpu::compiler {

void Directives::read(TokenSpan file) {
    const auto starts_line = [](const Token& token) { return token.starts_line; };
    const auto starts_directive = [](const Token& token) { return token.starts_line && token == "#"; };
    std::vector<Conditional> outer = std::exchange(conditionals_, {});
    for (auto at = file.begin(); at != file.end();) {
        const auto hash = std::find_if(at, file.end(), starts_directive);
        if (active()) unexpanded_.insert(unexpanded_.end(), at, hash);
        if (hash == file.end()) break;
        at = std::find_if(hash + 1, file.end(), starts_line);
        if (at != hash + 1) directive(hash[1], {hash + 2, at});
    }
    expand_text();
    if (!conditionals_.empty()) source_.fail_at(conditionals_.back().offset, "this #if has no #endif");
    conditionals_ = std::move(outer);
}

Tokens Directives::finish() {
    refuse_strays(source_, dialect_, output_);
    return std::move(output_);
}

bool Directives::define(const Token& directive, TokenSpan rest) {
    if (macro_name(directive, rest) == "defined" && dialect_ == Dialect::c)
        source_.fail_at(rest[0].offset, "a macro cannot be called 'defined'");
    return macros_.define(rest);
}

void Directives::expand_text() {
    Tokens text = macros_.expand(std::exchange(unexpanded_, {}));
    rewrite_text(text);
    if (output_.empty()) {
        output_ = std::move(text);
    } else {
        std::ranges::move(text, std::back_inserter(output_));
    }
}

void Directives::directive(const Token& name, TokenSpan rest) {
    // C's compilers allow conditionals and pragmas among a macro's arguments, so the text can wait.
    const bool changes_macros = active() && (name == "define" || name == "undef" || name == "include");
    if (changes_macros || dialect_ == Dialect::glsl) expand_text();

    if (name == "if" || name == "ifdef" || name == "ifndef") {
        const bool kept = active() && holds(name, rest);
        conditionals_.push_back({name.offset, kept, kept || !active(), false});
    } else if (name == "elif" || name == "else" || name == "endif") {
        continue_conditional(name, rest);
    } else if (active() && name == "undef") {
        macros_.undefine(macro_name(name, rest));
    } else if (active()) {
        carry_out(name, rest);
    }
}

void Directives::continue_conditional(const Token& name, TokenSpan rest) {
    if (conditionals_.empty()) source_.fail_at(name.offset, "this #", name.text, " has no #if");
    if (name == "endif") return conditionals_.pop_back();
    Conditional& open = conditionals_.back();
    if (open.has_else) source_.fail_at(name.offset, "this #", name.text, " comes after the #else");
    if (name == "else" && !rest.empty() && dialect_ == Dialect::glsl)
        source_.fail_at(rest[0].offset, "#else takes nothing; use #elif");
    open.has_else = name == "else";
    open.active = !open.decided && (open.has_else || holds(name, rest));
    open.decided = open.decided || open.active;
}

bool Directives::holds(const Token& name, TokenSpan rest) {
    if (name == "if" || name == "elif") {
        Tokens condition = expand_condition(source_, dialect_, rest, macros_);
        rewrite_condition(condition);
        return evaluate_condition(source_, dialect_, name, condition);
    }
    if (rest.size() > 1 && dialect_ == Dialect::glsl)
        source_.fail_at(rest[1].offset, '#', name.text, " takes one name");
    return macros_.defines(macro_name(name, rest)) == (name == "ifdef");
}

const std::string& Directives::macro_name(const Token& directive, TokenSpan rest) const {
    if (rest.empty() || !rest[0].is_name())
        source_.fail_at(directive.offset, '#', directive.text, " needs a name");
    return rest[0].text;
}

}  // namespace fragpu::compiler
