#include "compiler/syntax/condition.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>
#include <map>
#include <optional>
#include <utility>

namespace fragpu::compiler {
namespace {

/// How tightly a binary operator binds, or 0 if the token is not one.
int precedence(const Token& token) {
    static const std::map<std::string_view, int> table = {
        {"||", 1}, {"&&", 2}, {"|", 3},  {"^", 4},  {"&", 5}, {"==", 6}, {"!=", 6}, {"<", 7},  {">", 7},
        {"<=", 7}, {">=", 7}, {"<<", 8}, {">>", 8}, {"+", 9}, {"-", 9},  {"*", 10}, {"/", 10}, {"%", 10}};
    const auto found = table.find(token.text);
    return found == table.end() ? 0 : found->second;
}

/// In GLSL it is never unsigned, as 64 bits hold every int and uint.
struct Integer {
    std::int64_t value = 0;
    bool is_unsigned = false;

    std::uint64_t bits() const { return static_cast<std::uint64_t>(value); }
};

Integer truth(bool holds) { return {holds ? 1 : 0}; }

/// Wraps at 64 bits. What has no value, such as a quotient by 0, gets any.
Integer apply(const Token& op, Integer a, Integer b) {
    const bool is_unsigned = a.is_unsigned || (b.is_unsigned && op != "<<" && op != ">>");
    const auto of_bits = [&](std::uint64_t bits) {
        return Integer{static_cast<std::int64_t>(bits), is_unsigned};
    };
    const auto less = [&](Integer x, Integer y) {
        return is_unsigned ? x.bits() < y.bits() : x.value < y.value;
    };
    if (op == "||") return truth(a.value != 0 || b.value != 0);
    if (op == "&&") return truth(a.value != 0 && b.value != 0);
    if (op == "|") return of_bits(a.bits() | b.bits());
    if (op == "^") return of_bits(a.bits() ^ b.bits());
    if (op == "&") return of_bits(a.bits() & b.bits());
    if (op == "==") return truth(a.value == b.value);
    if (op == "!=") return truth(a.value != b.value);
    if (op == "<") return truth(less(a, b));
    if (op == ">") return truth(less(b, a));
    if (op == "<=") return truth(!less(b, a));
    if (op == ">=") return truth(!less(a, b));
    if (op == "<<") return of_bits(a.bits() << (b.bits() % 64));
    if (op == ">>")
        return is_unsigned ? of_bits(a.bits() >> (b.bits() % 64)) : Integer{a.value >> (b.bits() % 64)};
    if (op == "+") return of_bits(a.bits() + b.bits());
    if (op == "-") return of_bits(a.bits() - b.bits());
    if (op == "*") return of_bits(a.bits() * b.bits());
    if (b.value == 0) return of_bits(0);
    if (is_unsigned) return of_bits(op == "/" ? a.bits() / b.bits() : a.bits() % b.bits());
    if (b.value == -1) return of_bits(op == "/" ? 0 - a.bits() : 0);  // The least integer has no negation.
    return {op == "/" ? a.value / b.value : a.value % b.value};
}

/// A literal of C, whose `l` or `ll` makes no difference in a condition.
std::optional<Integer> c_integer(const Token& token) {
    static constexpr std::array<std::string_view, 5> sizes = {"", "l", "L", "ll", "LL"};
    if (token.kind != Token::Kind::number) return std::nullopt;
    std::string_view digits = token.text;
    int base = digits.starts_with('0') ? 8 : 10;
    if (base == 8 && digits.find_first_of("xXbB") == 1) {
        base = digits[1] == 'x' || digits[1] == 'X' ? 16 : 2;
        digits.remove_prefix(2);
    }
    std::uint64_t bits = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), bits, base);
    std::string suffix(end, digits.data() + digits.size());
    const std::size_t u = suffix.find_first_of("uU");
    const bool has_u = u != std::string::npos && (u == 0 || u + 1 == suffix.size());
    if (has_u) suffix.erase(u, 1);
    if (error != std::errc() || std::ranges::find(sizes, suffix) == sizes.end()) return std::nullopt;
    const auto value = static_cast<std::int64_t>(bits);
    return Integer{value, has_u || value < 0};
}

/// `live` is false in an operand that &&, || or ?: skips, where only the syntax counts.
class Evaluator {
public:
    Evaluator(const Source& source, Dialect dialect, const Token& directive, TokenSpan tokens)
        : source_(source),
          is_c_(dialect == Dialect::c),
          directive_(directive),
          rest_(tokens),
          has_unsigned_(!is_c_ && std::ranges::any_of(tokens, is_uint_literal)) {}

    Integer whole() {
        const Integer result = sequence(true, 0);
        if (!rest_.empty())
            source_.fail_at(rest_[0].offset, "unexpected '", rest_[0].text, "' in a condition");
        return result;
    }

private:
    const Token& take() {
        if (rest_.empty()) source_.fail_at(directive_.offset, "the condition is incomplete");
        const Token& token = rest_[0];
        rest_ = rest_.subspan(1);
        return token;
    }

    void expect(std::string_view text) {
        if (const Token& token = take(); token != text)
            source_.fail_at(token.offset, "expected '", text, "'");
    }

    bool accept_in_c(std::string_view text) {
        const bool is_next = is_c_ && !rest_.empty() && rest_[0] == text;
        if (is_next) take();
        return is_next;
    }

    /// GLSL's preprocessors differ on overflow, so there a condition has exact values or is refused.
    Integer fitted(Integer integer, const Token& token, bool live) const {
        if (is_c_) return integer;
        if (!live) return {static_cast<std::int32_t>(integer.value)};
        if (integer.value < (has_unsigned_ ? 0 : INT32_MIN) || integer.value > UINT32_MAX)
            source_.fail_at(token.offset, "this value is out of range for ",
                            has_unsigned_ ? "a uint" : "32 bits");
        return integer;
    }

    Integer sequence(bool live, int depth) {
        Integer last = choice(live, depth);
        while (accept_in_c(",")) last = choice(live, depth);
        return last;
    }

    Integer choice(bool live, int depth) {
        const Integer test = binary(1, live, depth);
        if (!accept_in_c("?")) return test;
        const Integer yes = sequence(live && test.value != 0, depth + 1);
        expect(":");
        const Integer no = choice(live && test.value == 0, depth + 1);
        return {test.value != 0 ? yes.value : no.value, yes.is_unsigned || no.is_unsigned};
    }

    Integer binary(int least_precedence, bool live, int depth) {
        const std::uint64_t longest_shift = is_c_ ? 63 : 31;
        Integer left = unary(live, depth);
        while (!rest_.empty() && precedence(rest_[0]) >= least_precedence) {
            const Token& op = take();
            const bool decided = (op == "||" && left.value != 0) || (op == "&&" && left.value == 0);
            const Integer right = binary(precedence(op) + 1, live && !decided, depth + 1);
            if (live && right.value == 0 && (op == "/" || op == "%"))
                source_.fail_at(op.offset, "division by zero");
            if (live && right.bits() > longest_shift && (op == "<<" || op == ">>"))
                source_.fail_at(op.offset, "a shift is by 0 to ", longest_shift, " bits");
            left = fitted(apply(op, left, right), op, live);
        }
        return left;
    }

    Integer unary(bool live, int depth) {
        const int max_depth = is_c_ ? 256 : 100;
        const Token& token = take();
        if (depth > max_depth)
            source_.fail_at(Errc::limit_exceeded, token.offset, "the condition nests too deeply");
        if (token == "+" || token == "-")
            return fitted(apply(token, {}, unary(live, depth + 1)), token, live);
        if (token == "~") {
            Integer operand = unary(live, depth + 1);
            operand.value ^= has_unsigned_ ? std::int64_t{UINT32_MAX} : -1;
            return fitted(operand, token, live);
        }
        if (token == "!") return truth(unary(live, depth + 1).value == 0);
        if (token == "(") {
            const Integer inside = sequence(live, depth + 1);
            expect(")");
            return inside;
        }
        if (const auto integer = is_c_ ? c_integer(token) : std::nullopt) return *integer;
        if (const auto value = integer_value(token)) return fitted({*value}, token, live);
        if (!token.is_name()) source_.fail_at(token.offset, "expected an integer, not '", token.text, "'");
        if (live) source_.fail_at(token.offset, "'", token.text, "' is not a macro, so #if cannot see it");
        return {};
    }

    const Source& source_;
    bool is_c_;
    const Token& directive_;
    TokenSpan rest_;
    bool has_unsigned_;
};

/// Replaces `defined X` and `defined(X)` with 0 or 1.
Tokens resolve_defined(const Source& source, TokenSpan tokens, const Macros& macros) {
    Tokens resolved;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        Token& token = resolved.emplace_back(tokens[at]);
        if (token != "defined") continue;
        const bool bracketed = at + 3 < tokens.size() && tokens[at + 1] == "(" && tokens[at + 3] == ")";
        const std::size_t name = at + (bracketed ? 2 : 1);
        if (name >= tokens.size() || !tokens[name].is_name())
            source.fail_at(token.offset, "'defined' needs a name");
        token.kind = Token::Kind::number;
        token.text = macros.defines(tokens[name].text) ? '1' : '0';
        at = name + (bracketed ? 1 : 0);
    }
    return resolved;
}

}  // namespace

Tokens expand_condition(const Source& source, Dialect dialect, TokenSpan condition, Macros& macros) {
    Tokens expanded = resolve_defined(source, condition, macros);
    // In C a macro may bring a `defined` of its own.
    expanded = dialect == Dialect::c
                   ? resolve_defined(source, macros.expand_around_defined(std::move(expanded)), macros)
                   : macros.expand(std::move(expanded));
    refuse_strays(source, dialect, expanded);
    return expanded;
}

bool evaluate_condition(const Source& source, Dialect dialect, const Token& directive, TokenSpan expanded) {
    return Evaluator(source, dialect, directive, expanded).whole().value != 0;
}

}  // namespace fragpu::compiler
