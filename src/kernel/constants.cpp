#include "kernel/constants.hpp"

#include <map>
#include <set>
#include <utility>

#include "kernel/words.hpp"

namespace fragpu::kernel {
namespace {

bool ends_declarator(const Token& token) {
    return token == "," || token == ";" || token == ")" || token == "]" || token == "}";
}

/// Follows GLSL's scopes, because `const` is not enough to go by: from 4.20 on a local constant can
/// have any initialiser, and a variable can hide a constant.
class ConstantFinder {
public:
    ConstantFinder(const Code& code, const std::vector<Parameter>& parameters,
                   const std::vector<std::string_view>& never_constant)
        : code_(code),
          tokens_(code.tokens()),
          marks_(tokens_.size()),
          functions_(never_constant.begin(), never_constant.end()),
          scopes_(1) {
        functions_.insert({"size_of", "extent_of"});
        for (const Parameter& parameter : parameters) {
            if (parameter.is_array()) functions_.insert(parameter.name);
            declare(parameter.name, parameter.kind == Parameter::Kind::constant);
        }
    }

    std::vector<bool> run() && {
        for (std::size_t at = 0; at < tokens_.size(); ++at) {
            const Token& token = tokens_[at];
            if (token == "const") after_const_ = true;
            if (token == "{") scopes_.push_back({.after_const = std::exchange(after_const_, false)});
            if (token == "}") close_block();
            if (token == "}" || token == ";") end_statement(at);
            if (token == "[") mark_if_constant(at + 1, code_.partner(at));
            if (token == "case") mark_if_constant(at + 1, end_of_label(at));
            if ((token == "for" || token == "while") && code_.is_call(at)) open_header(at);
            if (is_declared(at)) read_declaration(at);
        }
        return std::move(marks_);
    }

private:
    struct Scope {
        /// The ')' after a loop's header or a function's parameters, whose scope ends with the statement
        /// that follows. It is 0 for a block.
        std::size_t header_end = 0;
        bool after_const = false;  ///< As in `const struct {...} s`.
        std::vector<std::string_view> names{};
    };

    bool is(std::size_t at, std::string_view text) const {
        return at < tokens_.size() && tokens_[at] == text;
    }

    std::size_t after(std::size_t at) const { return (opens(tokens_[at]) ? code_.partner(at) : at) + 1; }

    void declare(std::string_view name, bool constant) {
        scopes_.back().names.push_back(name);
        is_constant_[name].push_back(constant);
    }

    void open_header(std::size_t name) { scopes_.push_back({code_.partner(name + 1)}); }

    void pop_scope() {
        for (const std::string_view name : scopes_.back().names) is_constant_[name].pop_back();
        scopes_.pop_back();
    }

    void close_block() {
        while (scopes_.back().header_end != 0) pop_scope();
        after_const_ = scopes_.back().after_const;
        pop_scope();
    }

    void end_statement(std::size_t at) {
        if (!closes_struct(at)) after_const_ = false;
        if (is(at + 1, "else")) return;
        while (scopes_.back().header_end != 0 && scopes_.back().header_end < at) pop_scope();
    }

    bool closes_struct(std::size_t at) const {
        return is(at, "}") && (is(code_.partner(at) - 1, "struct") || is(code_.partner(at) - 2, "struct"));
    }

    std::size_t end_of_label(std::size_t at) const {
        std::size_t open_choices = 0;
        for (++at; at < tokens_.size() && !ends_declarator(tokens_[at]) && !is(at, "case"); at = after(at)) {
            if (is(at, "?")) ++open_choices;
            if (is(at, ":") && open_choices-- == 0) break;
        }
        return at;
    }

    /// Whether the token is a name that follows a type.
    bool is_declared(std::size_t at) const {
        if (at == 0 || at + 1 >= tokens_.size() || !tokens_[at].is_name()) return false;
        const Token& before = tokens_[at - 1];
        const bool keyword = before == "return" || before == "else" || before == "do" || before == "case";
        const bool after_type = (before.is_name() && !keyword) || before == "]" || closes_struct(at - 1);
        return after_type && (is(at + 1, "(") || starts_declarator(at)) && !is_keyword(tokens_[at].text);
    }

    bool starts_declarator(std::size_t at) const {
        if (at + 1 >= tokens_.size() || !tokens_[at].is_name()) return false;
        const std::size_t next = is(at + 1, "[") ? after(at + 1) : at + 1;  // A name there makes this a type.
        return next < tokens_.size() && (is(next, "=") || is(next, "[") || ends_declarator(tokens_[next]));
    }

    /// Reads a function's name, or `a = 1, b[2], c`.
    void read_declaration(std::size_t at) {
        const bool qualified = std::exchange(after_const_, false);
        if (is(at + 1, "(")) {
            own_functions_.emplace(tokens_[at].text, code_.argument_count(at));
            return open_header(at);
        }
        for (bool more = true; more; ++at) {
            const std::size_t first = at;
            std::size_t initialiser = 0;
            for (; at < tokens_.size() && !ends_declarator(tokens_[at]); at = after(at)) {
                if (is(at, "=") && initialiser == 0) initialiser = at + 1;
                if (at != first && is_declared(at)) return;  // It lacks its ';'.
            }
            const bool demanded = initialiser != 0 && (qualified || scopes_.size() == 1);
            const bool constant = demanded && mark_if_constant(initialiser, at);
            declare(tokens_[first].text, qualified && constant);
            more = is(at, ",") && starts_declarator(at + 1);
        }
    }

    bool is_variable(std::size_t at) const {
        if (!tokens_[at].is_name() || is(at - 1, ".")) return false;
        if (is(at + 1, "(")) {
            return functions_.contains(tokens_[at].text) ||
                   own_functions_.contains({tokens_[at].text, code_.argument_count(at)});
        }
        for (std::size_t dot = at + 1; is(dot, "."); dot += 2) {
            if (is(dot + 1, "length") && is(dot + 2, "(")) return false;
        }
        const auto found = is_constant_.find(tokens_[at].text);
        return found != is_constant_.end() && !found->second.empty() && !found->second.back();
    }

    bool mark_if_constant(std::size_t begin, std::size_t end) {
        for (std::size_t at = begin; at < end; ++at) {
            if (is_variable(at)) return false;
        }
        for (std::size_t at = begin; at < end; ++at) marks_[at] = true;
        return true;
    }

    const Code& code_;
    const Tokens& tokens_;
    std::vector<bool> marks_;
    std::set<std::string_view> functions_;  // Those whose calls are never constant.
    std::set<std::pair<std::string_view, std::size_t>> own_functions_;  // With their numbers of parameters.
    std::vector<Scope> scopes_;
    std::map<std::string_view, std::vector<bool>> is_constant_;  // A name's declarations, outermost first.
    bool after_const_ = false;
};

}  // namespace

std::vector<bool> find_constant_expressions(const Code& code, const std::vector<Parameter>& parameters,
                                            const std::vector<std::string_view>& never_constant) {
    return ConstantFinder(code, parameters, never_constant).run();
}

}  // namespace fragpu::kernel
