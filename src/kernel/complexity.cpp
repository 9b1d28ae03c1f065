#include "kernel/complexity.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>
#include <vector>

namespace fragpu::kernel {
namespace {

template <class... Parts>
[[noreturn]] void refuse(const Code& code, std::size_t at, const Parts&... parts) {
    code.source().fail_at(Errc::limit_exceeded, code.tokens()[at].offset, parts...);
}

/// Checks what stands between a pair of brackets, and returns its longest chain of operators.
std::size_t check_group(const Code& code, std::size_t begin, std::size_t end) {
    std::size_t longest = 0;
    std::size_t own = 0;    // The operators of the current expression, outside its brackets,
    std::size_t inner = 0;  // and the longest chain inside them.
    std::size_t cases = 0;
    for (std::size_t at = begin; at < end; ++at) {
        const Token& token = code.tokens()[at];
        if (token == "case" && ++cases > max_switch_cases)
            refuse(code, at, "a switch has at most ", max_switch_cases, " cases; look values up in an array");
        if (token.kind != Token::Kind::punctuation) continue;
        if (opens(token)) inner = std::max(inner, check_group(code, at + 1, code.partner(at)));
        const bool ends = token == "," || token == ";" || token == "{";
        if (!ends && token != "(" && token != ":") ++own;
        if (own + inner > max_chained_operators) {
            refuse(code, at, "this expression chains more than ", max_chained_operators,
                   " operators; split it into several statements");
        }
        longest = std::max(longest, own + inner);
        if (ends) own = inner = 0;
        if (opens(token)) at = code.partner(at);
    }
    return longest;
}

bool is_f64_operation(const Token& name) {
    return name == "f64_add" || name == "f64_sub" || name == "f64_mul" || name == "f64_div" ||
           name == "f64_sqrt";
}

/// Measures functions as they are once every call in them is inlined.
class Inliner {
public:
    Inliner(const Code& code, std::span<const Parameter> parameters) : code_(code), tokens_(code.tokens()) {
        for (const Parameter& parameter : parameters) {
            if (parameter.is_array()) arrays_.insert(parameter.name);
        }
        for (const Code::Declaration& declaration : code.declarations()) {
            if (declaration.kind == Code::Declaration::Kind::function)
                overloads_[key_of(declaration.name)].definitions.push_back(&declaration);
        }
    }

    Complexity check() {
        Complexity most;
        for (const Code::Declaration& declaration : code_.declarations()) {
            if (declaration.kind != Code::Declaration::Kind::function) continue;
            most.f64_operations =
                std::max(most.f64_operations, cost_of_call(declaration.name, 0).f64_operations);
        }
        return most;
    }

private:
    struct Cost {
        std::size_t tokens = 0, branches = 0, reads = 0, f64_operations = 0, loop_depth = 0, call_depth = 0;
    };

    /// Telling these apart would take types. A call counts as the cheapest, so none is refused wrongly.
    struct Overloads {
        std::vector<const Code::Declaration*> definitions;
        Cost cheapest;
        bool visited = false;
    };

    using Key = std::pair<std::string_view, std::size_t>;

    Key key_of(std::size_t call) const { return {tokens_[call].text, code_.argument_count(call)}; }

    /// `depth` is the number of calls that led here. Recursion counts as nothing: the driver refuses it.
    Cost cost_of_call(std::size_t at, std::size_t depth) {
        const auto found = code_.is_call(at) ? overloads_.find(key_of(at)) : overloads_.end();
        if (found == overloads_.end()) return {};
        Overloads& overloads = found->second;
        if (depth <= max_call_depth && !std::exchange(overloads.visited, true)) {
            for (const Code::Declaration* definition : overloads.definitions) {
                const Cost cost = measure(*definition, depth);
                if (overloads.cheapest.tokens == 0 || cost.tokens < overloads.cheapest.tokens)
                    overloads.cheapest = cost;
            }
        }
        if (depth > max_call_depth || overloads.cheapest.call_depth > max_call_depth)
            refuse(code_, at, "calls nest more than ", max_call_depth, " deep");
        return overloads.cheapest;
    }

    Cost measure(const Code::Declaration& function, std::size_t depth) {
        Cost cost;
        std::vector<std::size_t> loop_ends;
        for (std::size_t at = code_.partner(function.end - 1); at < function.end; ++at) {
            const Token& token = tokens_[at];
            const bool loop = token == "for" || token == "while" || token == "do";
            while (!loop_ends.empty() && loop_ends.back() <= at) loop_ends.pop_back();
            if (loop) loop_ends.push_back(end_of_statement(after_head(at), 0));

            const Cost call = cost_of_call(at, depth + 1);
            cost.tokens += call.tokens + 1;
            cost.branches +=
                call.branches + ((loop && token != "do") || token == "if" || token == "?" || token == "case");
            cost.reads += call.reads + (code_.is_call(at) && arrays_.contains(token.text));
            cost.f64_operations += call.f64_operations + (call.tokens == 0 && is_f64_operation(token));
            cost.loop_depth = std::max(cost.loop_depth, call.loop_depth + loop_ends.size());
            if (call.tokens > 0) cost.call_depth = std::max(cost.call_depth, call.call_depth + 1);
            check_limits(cost, at);
        }
        return cost;
    }

    void check_limits(const Cost& cost, std::size_t at) const {
        const auto check = [&](std::size_t count, std::size_t limit, std::string_view what) {
            if (count <= limit) return;
            refuse(code_, at, "with its calls inlined, this function has more than ", limit, ' ', what);
        };
        check(cost.tokens, max_inlined_tokens, "tokens; use a loop, or several kernels");
        check(cost.branches, max_inlined_branches, "branches; use a loop, or look values up in an array");
        check(cost.reads, max_inlined_reads, "places that read an array; use a loop");
        check(cost.f64_operations, max_inlined_f64_operations,
              "operations on f64; use a loop, or several kernels");
        check(cost.loop_depth, max_loop_depth, "loops inside each other");
    }

    bool is(std::size_t at, std::string_view text) const {
        return at < tokens_.size() && tokens_[at] == text;
    }

    /// The statement that a keyword such as `for`, `if` or `do` controls.
    std::size_t after_head(std::size_t at) const {
        return tokens_[at] != "do" && is(at + 1, "(") ? code_.partner(at + 1) + 1 : at + 1;
    }

    /// The token after the statement at `at`, which is inside `depth` others that have no braces.
    std::size_t end_of_statement(std::size_t at, std::size_t depth) const {
        if (depth > max_inlined_branches) return at;  // That limit will refuse it.
        if (is(at, "{")) return code_.partner(at) + 1;
        if (is(at, "if") || is(at, "for") || is(at, "while") || is(at, "switch") || is(at, "do")) {
            const std::size_t end = end_of_statement(after_head(at), depth + 1);
            if (is(at, "if") && is(end, "else")) return end_of_statement(end + 1, depth + 1);
            return is(at, "do") ? end_of_statement(end, depth + 1) : end;
        }
        for (; at < tokens_.size() && !closes(tokens_[at]); ++at) {
            if (tokens_[at] == ";") return at + 1;
            if (opens(tokens_[at])) at = code_.partner(at);
        }
        return at;
    }

    const Code& code_;
    const Tokens& tokens_;
    std::set<std::string_view> arrays_;
    std::map<Key, Overloads> overloads_;
};

}  // namespace

Complexity check_complexity(const Code& code, std::span<const Parameter> parameters) {
    check_group(code, 0, code.tokens().size());
    return Inliner(code, parameters).check();
}

}  // namespace fragpu::kernel
