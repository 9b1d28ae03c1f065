#include "kernel/variable_sizes.hpp"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <map>
#include <optional>

#include "kernel/condition.hpp"
#include "kernel/names.hpp"
#include "kernel/words.hpp"

namespace fragpu::kernel {
namespace {

/// The value of a function that is common in lengths, by its name in a kernel's body.
std::optional<std::int64_t> integer_call(std::string_view name, const std::vector<std::int64_t>& of) {
    if (name == "abs" && of.size() == 1) return std::abs(of[0]);
    if (name == "clamp" && of.size() == 3) return std::min(std::max(of[0], of[1]), of[2]);
    if (of.size() != 2) return std::nullopt;
    const std::int64_t a = of[0];
    const std::int64_t b = of[1];
    if (name == "min") return std::min(a, b);
    if (name == "max") return std::max(a, b);
    if (name == concat(names::constant_helper, "idiv")) return b == 0 ? 0 : a / b;
    if (name == concat(names::constant_helper, "irem")) return b == 0 ? a : a % b;
    if (name == concat(names::constant_helper, "imod")) return b == 0 ? a : (a % b + b) % b;
    return std::nullopt;
}

/// Finds the declarations among tokens that the driver has yet to check, so it expects nothing of them.
class Declarations {
public:
    Declarations(const Kernel& kernel, const Variant& variant)
        : source_(kernel.source), tokens_(kernel.body) {
        for (std::size_t at = 0; at < kernel.parameters.size(); ++at) {
            const std::string& value = variant.arguments[at].constant;
            if (const auto number = integer_value({.kind = Token::Kind::number, .text = value}))
                scopes_[0][names::of(kernel.parameters[at])] = static_cast<int>(*number);
        }
    }

    /// Reads up to the end of the current braces, and returns how many values are declared in them.
    std::uint64_t block() {
        std::uint64_t values = 0;
        bool constant = false;
        while (at_ < tokens_.size() && !is("}")) {
            const Token& token = tokens_[at_++];
            if (token == "{") {
                inner_block();
            } else if (token == "struct") {
                values += declarators(struct_size(), constant);
            } else if (const auto size = size_of_type(token); size && !is("(")) {
                values += declarators(*size, constant);
            }
            constant = token == "const" || (constant && is_precision(token.text));
        }
        return values;
    }

private:
    static constexpr std::uint64_t too_many = max_constant_values + 1;

    bool is(std::string_view text) const { return at_ < tokens_.size() && tokens_[at_] == text; }

    bool accept(std::string_view text) {
        const bool found = is(text);
        at_ += found ? 1 : 0;
        return found;
    }

    bool at_new_name() const {
        return at_ < tokens_.size() && tokens_[at_].is_name() && !is_keyword(tokens_[at_].text) &&
               !structs_.contains(tokens_[at_].text);
    }

    std::optional<std::uint64_t> size_of_type(const Token& token) const {
        if (const auto found = structs_.find(token.text); found != structs_.end()) return found->second;
        return token.is_name() && is_type(token.text) ? std::optional<std::uint64_t>(1) : std::nullopt;
    }

    std::uint64_t inner_block() {
        scopes_.emplace_back();
        const std::uint64_t values = block();
        scopes_.pop_back();
        accept("}");
        return values;
    }

    std::uint64_t struct_size() {
        const std::string name = at_new_name() ? tokens_[at_++].text : "";
        return structs_[name] = accept("{") ? std::min(inner_block(), too_many) : 1;
    }

    /// Reads what follows a type, such as `[2] a, b[3] = ...`.
    std::uint64_t declarators(std::uint64_t type_size, bool constant) {
        const auto [shared_size, shared_open] = lengths(type_size);
        std::uint64_t values = 0;
        while (at_new_name()) {
            const Token& name = tokens_[at_++];
            auto [size, open] = lengths(shared_size);
            const TokenSpan initialiser = accept("=") ? expression() : TokenSpan();
            if (open || shared_open) size *= count_elements(initialiser);
            const std::size_t limit = constant ? max_constant_values : max_variable_values;
            if (size > limit) {
                source_.fail_at(Errc::limit_exceeded, name.offset, constant ? "a constant" : "a variable",
                                " holds at most ", limit, " values; use an array parameter");
            }
            if (constant) scopes_.back()[name.text] = value_of(initialiser);
            values += size;
            if (!accept(",")) break;
        }
        return values;
    }

    /// `size` times the lengths in the brackets that follow, and whether one is left to an initialiser.
    std::pair<std::uint64_t, bool> lengths(std::uint64_t size) {
        bool open = false;
        for (; accept("["); accept("]")) {
            open = open || is("]");
            const int length = std::max(value_of(expression()).value_or(1), 1);
            size = std::min(size * static_cast<std::uint64_t>(length), too_many);
        }
        return {size, open};
    }

    TokenSpan expression() {
        const std::size_t begin = at_;
        for (int depth = 0; at_ < tokens_.size(); ++at_) {
            // The body spells extent_of(a, as one token, which ends in its comma.
            if (opens(tokens_[at_]) || (tokens_[at_].is_name() && tokens_[at_].text.ends_with(','))) ++depth;
            if (depth == 0 && (closes(tokens_[at_]) || is(",") || is(";"))) break;
            if (closes(tokens_[at_])) --depth;
        }
        return tokens_.subspan(begin, at_ - begin);
    }

    /// Of `float[](...)` or `{...}`.
    static std::size_t count_elements(TokenSpan initialiser) {
        const auto open =
            std::ranges::find_if(initialiser, [](const Token& t) { return t == "(" || t == "{"; });
        return open == initialiser.end() ? 1 : split_at_commas({open + 1, initialiser.end()}).size();
    }

    std::optional<int> value_of(TokenSpan tokens) const {
        Tokens literals;
        for (std::size_t at = 0; at < tokens.size(); ++at) {
            const Token& token = tokens[at];
            if (token == "int" || token == "uint") continue;
            literals.push_back(token);
            if (!token.is_name()) continue;
            const bool called = at + 1 < tokens.size() && tokens[at + 1] == "(";
            const std::optional<std::int64_t> value =
                called ? take_call(tokens, at) : constant_named(token.text);
            if (!value) return std::nullopt;
            literals.back() = {.kind = Token::Kind::number,
                               .text = concat(static_cast<std::uint32_t>(*value))};
        }
        return evaluate_integer(literals);
    }

    std::optional<std::int64_t> constant_named(const std::string& name) const {
        const auto scope = std::find_if(scopes_.rbegin(), scopes_.rend(),
                                        [&](const Scope& each) { return each.contains(name); });
        return scope == scopes_.rend() ? std::nullopt : scope->at(name);
    }

    /// Moves `at` from the function's name to the closing bracket.
    std::optional<std::int64_t> take_call(TokenSpan tokens, std::size_t& at) const {
        const std::size_t name = at++;
        for (int depth = 1; depth > 0; depth += int{opens(tokens[at])} - int{closes(tokens[at])}) {
            if (++at == tokens.size()) return std::nullopt;
        }
        std::vector<std::int64_t> values;
        for (const TokenSpan argument : split_at_commas(tokens.first(at).subspan(name + 2))) {
            const std::optional<int> value = value_of(argument);
            if (!value) return std::nullopt;
            values.push_back(*value);
        }
        return integer_call(tokens[name].text, values);
    }

    /// Each constant, with its value if that is a known integer.
    using Scope = std::map<std::string, std::optional<int>>;

    const Source& source_;
    TokenSpan tokens_;
    std::size_t at_ = 0;
    std::vector<Scope> scopes_ = std::vector<Scope>(1);
    std::map<std::string, std::uint64_t> structs_;
};

}  // namespace

void check_variable_sizes(const Kernel& kernel, const Variant& variant) {
    Declarations(kernel, variant).block();
}

bool stand_ins_fit(const Kernel& kernel, const Variant& variant) {
    Variant unknown = variant;
    for (Variant::Argument& argument : unknown.arguments) argument.constant.clear();
    check_variable_sizes(kernel, unknown);
    try {
        check_variable_sizes(kernel, variant);
        return true;
    } catch (const Error&) {
        return false;
    }
}

}  // namespace fragpu::kernel
