#include "compiler/syntax/condition.hpp"

#include <algorithm>
#include <cstdint>
#include <map>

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

/// Operands fit an int or a uint. Only a product can pass 63 bits, and it then fits neither.
std::int64_t apply(const Token& op, std::int64_t a, std::int64_t b) {
    if (op == "||") return a != 0 || b != 0;
    if (op == "&&") return a != 0 && b != 0;
    if (op == "|") return a | b;
    if (op == "^") return a ^ b;
    if (op == "&") return a & b;
    if (op == "==") return a == b;
    if (op == "!=") return a != b;
    if (op == "<") return a < b;
    if (op == ">") return a > b;
    if (op == "<=") return a <= b;
    if (op == ">=") return a >= b;
    if (op == "<<") return a << (b & 31);
    if (op == ">>") return a >> (b & 31);
    if (op == "+") return a + b;
    if (op == "-") return a - b;
    if (op == "*")
        return static_cast<std::int64_t>(static_cast<std::uint64_t>(a) * static_cast<std::uint64_t>(b));
    if (b == 0) return 0;
    return op == "/" ? a / b : a % b;
}

/// `live` is false in an operand that && or || skips, where only the syntax counts.
class Evaluator {
public:
    Evaluator(const Source& source, const Token& directive, TokenSpan tokens)
        : source_(source),
          directive_(directive),
          rest_(tokens),
          has_unsigned_(std::ranges::any_of(tokens, is_uint_literal)) {}

    std::int64_t whole() {
        const std::int64_t value = binary(1, true, 0);
        if (!rest_.empty())
            source_.fail_at(rest_[0].offset, "unexpected '", rest_[0].text, "' in a condition");
        return value;
    }

private:
    const Token& take() {
        if (rest_.empty()) source_.fail_at(directive_.offset, "the condition is incomplete");
        const Token& token = rest_[0];
        rest_ = rest_.subspan(1);
        return token;
    }

    /// Preprocessors differ on overflow, so a condition has exact values or is refused.
    std::int64_t fitted(std::int64_t value, const Token& token, bool live) const {
        if (!live) return static_cast<std::int32_t>(value);
        if (value < (has_unsigned_ ? 0 : INT32_MIN) || value > UINT32_MAX)
            source_.fail_at(token.offset, "this value is out of range for ",
                            has_unsigned_ ? "a uint" : "32 bits");
        return value;
    }

    std::int64_t binary(int least_precedence, bool live, int depth) {
        std::int64_t left = unary(live, depth);
        while (!rest_.empty() && precedence(rest_[0]) >= least_precedence) {
            const Token& op = take();
            const bool decided = (op == "||" && left != 0) || (op == "&&" && left == 0);
            const std::int64_t right = binary(precedence(op) + 1, live && !decided, depth + 1);
            if (live && right == 0 && (op == "/" || op == "%"))
                source_.fail_at(op.offset, "division by zero");
            if (live && (right < 0 || right > 31) && (op == "<<" || op == ">>"))
                source_.fail_at(op.offset, "a shift is by 0 to 31 bits");
            left = fitted(apply(op, left, right), op, live);
        }
        return left;
    }

    std::int64_t unary(bool live, int depth) {
        constexpr int max_depth = 100;
        const Token& token = take();
        if (depth > max_depth)
            source_.fail_at(Errc::limit_exceeded, token.offset, "the condition nests too deeply");
        if (token == "+") return unary(live, depth + 1);
        if (token == "-") return fitted(-unary(live, depth + 1), token, live);
        if (token == "~")
            return fitted(unary(live, depth + 1) ^ (has_unsigned_ ? std::int64_t{UINT32_MAX} : -1), token,
                          live);
        if (token == "!") return unary(live, depth + 1) == 0 ? 1 : 0;
        if (token == "(") {
            const std::int64_t value = binary(1, live, depth + 1);
            if (const Token& close = take(); close != ")") source_.fail_at(close.offset, "expected ')'");
            return value;
        }
        if (const auto value = integer_value(token)) return fitted(*value, token, live);
        if (!token.is_name()) source_.fail_at(token.offset, "expected an integer, not '", token.text, "'");
        if (live) source_.fail_at(token.offset, "'", token.text, "' is not a macro, so #if cannot see it");
        return 0;
    }

    const Source& source_;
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

bool evaluate_condition(const Source& source, const Token& directive, TokenSpan condition, Macros& macros) {
    const Tokens expanded = macros.expand(resolve_defined(source, condition, macros));
    refuse_strays(source, expanded);
    return Evaluator(source, directive, expanded).whole() != 0;
}

}  // namespace fragpu::compiler
