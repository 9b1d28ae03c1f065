#include "kernel/writes.hpp"

#include <algorithm>
#include <optional>
#include <set>
#include <tuple>

#include "kernel/words.hpp"

namespace fragpu::kernel {
namespace {

class WriteChecker {
public:
    WriteChecker(const Code& code, std::span<const Parameter> parameters)
        : code_(code), tokens_(code.tokens()) {
        for (const Parameter& parameter : parameters) {
            if (parameter.is_array()) arrays_.insert(parameter.name);
        }
        for (const Code::Declaration& declaration : code.declarations()) {
            if (declaration.kind == Code::Declaration::Kind::function) note_outputs(declaration.name);
        }
    }

    void run() const {
        for (std::size_t at = 1; at < tokens_.size(); ++at) {
            const bool steps = tokens_[at] == "++" || tokens_[at] == "--";
            if (steps || assigns(tokens_[at])) refuse_target(call_that_ends(at - 1));
            if (steps) refuse_target(call_that_starts(at + 1));
            if (is_function_call(at) && !is_read(at)) check_arguments(at);
        }
    }

private:
    void note_outputs(std::size_t name) {
        const auto is_out = [](const Token& token) { return token == "out" || token == "inout"; };
        const std::vector<TokenSpan> all = code_.arguments(name);
        for (std::size_t at = 0; at < all.size(); ++at) {
            if (std::ranges::any_of(all[at], is_out)) outputs_.emplace(tokens_[name].text, all.size(), at);
        }
    }

    bool is_read(std::size_t call) const { return arrays_.contains(tokens_[call].text); }

    bool is_function_call(std::size_t at) const {
        return code_.is_call(at) && (is_type(tokens_[at].text) || !is_keyword(tokens_[at].text));
    }

    /// The call whose value, or a part of it, is the operand that ends at `last`.
    std::optional<std::size_t> call_that_ends(std::size_t last) const {
        while (last > 1) {
            if (tokens_[last - 1] == ".") {
                last -= 2;
                continue;
            }
            if ((tokens_[last] != "]" && tokens_[last] != ")") || code_.partner(last) == 0) break;
            const std::size_t before = code_.partner(last) - 1;
            const Token& word = tokens_[before];
            if (word == "if" || word == "for" || word == "while") break;
            if (is_function_call(before)) return before;
            last = tokens_[last] == "]" ? before : last - 1;
        }
        return std::nullopt;
    }

    std::optional<std::size_t> call_that_starts(std::size_t first) const {
        while (first < tokens_.size() && tokens_[first] == "(") ++first;
        return first < tokens_.size() && is_function_call(first) ? std::optional(first) : std::nullopt;
    }

    void refuse_target(std::optional<std::size_t> call) const {
        if (!call) return;
        if (is_read(*call)) refuse_write(*call, "");
        code_.source().fail_at(tokens_[*call].offset,
                               "the value of a call cannot be changed; copy it to a variable");
    }

    void check_arguments(std::size_t call) const {
        const std::string& name = tokens_[call].text;
        const std::vector<TokenSpan> all = code_.arguments(call);
        for (std::size_t at = 0; at < all.size(); ++at) {
            if (all[at].empty() || !outputs_.contains({name, all.size(), at})) continue;
            const auto first = static_cast<std::size_t>(all[at].data() - tokens_.data());
            const auto inner = call_that_ends(first + all[at].size() - 1);
            if (inner && inner == call_that_starts(first) && is_read(*inner))
                refuse_write(*inner, concat(", and '", name, "' writes to this argument"));
        }
    }

    [[noreturn]] void refuse_write(std::size_t read, std::string_view detail) const {
        code_.source().fail_at(tokens_[read].offset, "arrays are read-only", detail,
                               ": copy the element of '", tokens_[read].text,
                               "' to a variable, and return the result from 'gpu'");
    }

    const Code& code_;
    const Tokens& tokens_;
    std::set<std::string_view> arrays_;
    /// A function's name, its number of parameters, and one that it writes to.
    std::set<std::tuple<std::string_view, std::size_t, std::size_t>> outputs_ = {
        {"modf", 2, 1},         {"frexp", 2, 1},        {"uaddCarry", 3, 2},    {"usubBorrow", 3, 2},
        {"umulExtended", 4, 2}, {"umulExtended", 4, 3}, {"imulExtended", 4, 2}, {"imulExtended", 4, 3}};
};

}  // namespace

void refuse_lost_writes(const Code& code, std::span<const Parameter> parameters) {
    WriteChecker(code, parameters).run();
}

}  // namespace fragpu::kernel
