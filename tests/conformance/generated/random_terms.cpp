// Expressions made of operators, constructors and the kernel's own functions.
#include <algorithm>

#include "conformance/generated/arithmetic.hpp"
#include "conformance/generated/author.hpp"

namespace fragpu::generated {
namespace {

bool is_numeric(const Type& type) { return !type.is_aggregate() && type.scalar != Scalar::boolean; }

/// Zero or a power of two, by which every driver divides exactly.
Term exact_divisor(Author& author, Scalar scalar) {
    if (!author.random.one_in(4)) return literal(scalar, author.random.pick({2.0, 4.0, 0.5, -8.0, 0.0}));
    const Term power = binary(literal(Scalar::int32, 1), "<<", random_masked(author, 3, 0));
    return constructor(type_of(scalar), {power});
}

std::string_view operator_for(Author& author, const Type& type) {
    if (is_real(type.scalar)) return author.random.pick({"+", "+", "-", "-", "*", "*", "/"});
    return author.random.pick({"+", "+", "-", "*", "/", "%", "<<", ">>", "&", "|", "^"});
}

/// What may stand on the right of `op`, with a `type` on the left.
Term right_operand(Author& author, const Type& type, std::string_view op, int depth) {
    if (op == "/" && is_real(type.scalar)) return exact_divisor(author, type.scalar);
    const bool is_scalar = author.random.one_in(3) || (op == "*" && type.kind == Kind::matrix);
    if (op == "<<" || op == ">>") {
        const Scalar count = author.random.pick({Scalar::int32, Scalar::uint32});
        return random_term(author, type_of(count, is_scalar ? 1 : type.size()), depth);
    }
    // The unsuffixed 0.1 is a double beside a double.
    if (type.scalar == Scalar::float64 && op != "*" && author.random.one_in(4))
        return plain_literal({Scalar::float64, author.random.between(1, 9) / 10.0});
    return random_convertible(author, is_scalar ? type_of(type.scalar) : type, depth);
}

std::optional<Term> arithmetic(Author& author, const Type& type, int depth) {
    if (!is_numeric(type)) return std::nullopt;
    const std::string_view op = operator_for(author, type);
    const Term exact = random_term(author, type, depth);
    const Term other = right_operand(author, type, op, depth);
    const bool keeps_order = op == "<<" || op == ">>" || (op == "/" && is_real(type.scalar));
    return keeps_order || !author.random.one_in(3) ? binary(exact, op, other) : binary(other, op, exact);
}

std::optional<Term> prefixed(Author& author, const Type& type, int depth) {
    const bool is_truth = type == type_of(Scalar::boolean);
    if (!is_numeric(type) && !is_truth) return std::nullopt;
    const char op = is_truth ? '!' : author.random.pick({'-', '-', is_real(type.scalar) ? '-' : '~', '+'});
    return unary(op, random_term(author, type, depth));
}

std::optional<Term> matrix_times(Author& author, const Type& type, int depth) {
    if (type.is_aggregate() || type.kind == Kind::scalar || type.scalar != Scalar::float32)
        return std::nullopt;
    const std::size_t inner = 2 + author.random.below(type.size() > 3 ? 1 : 2);
    std::array sides = {matrix_of(inner, type.parts.size()), type_of(type.scalar, inner)};
    if (type.kind == Kind::matrix) {
        sides = {matrix_of(inner, type.parts[0].size()), matrix_of(type.parts.size(), inner)};
    } else if (author.random.one_in(2)) {
        sides = {type_of(type.scalar, inner), matrix_of(type.parts.size(), inner)};
    }
    const Term left = random_term(author, sides[0], depth - 1);
    return binary(left, "*", random_term(author, sides[1], depth - 1));
}

std::optional<Term> ordering(Author& author, const Type& type, int depth) {
    if (type != type_of(Scalar::boolean)) return std::nullopt;
    const Term left = random_term(author, type_of(author.some_number()), depth);
    const std::string_view op = author.random.pick({"<", "<=", ">", ">="});
    return binary(left, op, random_convertible(author, left.type, depth));
}

std::optional<Term> sameness(Author& author, const Type& type, int depth) {
    if (type != type_of(Scalar::boolean)) return std::nullopt;
    const Term left = random_term(author, author.some_type(), depth);
    const std::string_view op = author.random.pick({"==", "!="});
    return binary(left, op, random_convertible(author, left.type, depth - 1));
}

std::optional<Term> logic(Author& author, const Type& type, int depth) {
    if (type != type_of(Scalar::boolean)) return std::nullopt;
    const Term left = random_condition(author, depth);
    const std::string_view op = author.random.pick({"&&", "&&", "||", "||", "^^"});
    return binary(left, op, random_condition(author, depth));
}

std::optional<Term> either(Author& author, const Type& type, int depth) {
    const Term condition = random_condition(author, depth - 1);
    const Term exact = random_term(author, type, depth);
    const Term other = random_convertible(author, type, depth);
    return author.random.one_in(2) ? choice(condition, exact, other) : choice(condition, other, exact);
}

std::optional<Term> after_a_change(Author& author, const Type& type, int depth) {
    const std::optional<Term> change = random_change(author, author.some_type(), depth - 1);
    if (!change) return std::nullopt;
    return binary(*change, ",", random_term(author, type, depth));
}

std::optional<Term> conversion(Author& author, const Type& type, int depth) {
    if (!type.is_scalar_or_vector()) return std::nullopt;
    const Scalar from = author.random.one_in(6) ? Scalar::boolean : author.some_number();
    const std::size_t size =
        author.random.one_in(8) ? std::min<std::size_t>(type.size() + 1, 4) : type.size();
    const Term source = random_term(author, type_of(from, size), depth);
    return size == 1 && author.random.one_in(2) ? c_cast(type.scalar, source) : constructor(type, {source});
}

std::optional<Term> from_parts(Author& author, const Type& type, int depth) {
    if (type.kind == Kind::scalar) return std::nullopt;
    Terms parts;
    for (const Type& part : type.parts) parts.push_back(random_convertible(author, part, depth - 1));
    return constructor(type, parts);
}

/// Such as `vec4(ivec2, bool, float)`, `vec3(x)` and `mat2(mat3x2)`.
std::optional<Term> from_pieces(Author& author, const Type& type, int depth) {
    if (type.kind == Kind::scalar || type.is_aggregate()) return std::nullopt;
    if (author.random.one_in(2)) {
        const bool resizes = type.kind == Kind::matrix && author.random.one_in(2);
        const Type source =
            resizes ? matrix_of(2 + author.random.below(2), 2) : type_of(author.some_number());
        return constructor(type, {random_term(author, source, depth)});
    }
    Terms pieces;
    for (std::size_t left = type.size(); left > 0; left -= pieces.back().type.size()) {
        const std::size_t size = 1 + author.random.below(std::min<std::size_t>(left, 3));
        pieces.push_back(random_term(author, type_of(author.some_number(), size), depth - 1));
    }
    return constructor(type, pieces);
}

std::optional<Term> part_of_a_value(Author& author, const Type& type, int depth) {
    const Type whole = author.random.pick(author.types);
    if (whole.kind == Kind::vector && type.is_scalar_or_vector() && whole.scalar == type.scalar &&
        (type.kind == Kind::vector || author.random.one_in(2))) {
        const Term vector = random_term(author, whole, depth);
        return select(vector, random_swizzle(author, whole, type.size(), true));
    }
    if (whole.parts.empty()) return std::nullopt;
    const Selector selector = random_part(author, whole, 0);
    if (selector.type != type) return std::nullopt;
    return select(random_term(author, whole, depth), selector);
}

std::optional<Term> own_function(Author& author, const Type& type, int depth) {
    if (author.functions.empty()) return std::nullopt;
    const Function function = author.random.pick(author.functions);
    return function.result.type == type ? random_call(author, function, depth) : std::nullopt;
}

std::optional<Term> indexed_leaf(Author& author, const Type& type, int depth) {
    return random_leaf(author, type, depth + 1);
}

Term compound(Author& author, const Type& type, int depth) {
    constexpr std::array<Rule<Term, const Type&, int>, 16> rules = {{
        {30, arithmetic},
        {4, prefixed},
        {6, matrix_times},
        {30, ordering},
        {12, sameness},
        {14, logic},
        {5, either},
        {2, after_a_change},
        {8, random_change},
        {8, conversion},
        {6, from_parts},
        {6, from_pieces},
        {10, part_of_a_value},
        {12, own_function},
        {16, random_builtin},
        {10, indexed_leaf},
    }};
    return by_some_rule(rules, author, type, depth);
}

Term ones_of(const Type& type) {
    Value value = zero_of(type);
    for (Cell& cell : value) cell.number = 1;
    return literal(type, value);
}

}  // namespace

Term random_term(Author& author, const Type& type, int depth) {
    const bool is_cut = author.next_is_cut();
    const bool is_double = !type.is_aggregate() && type.scalar == Scalar::float64;
    const bool is_leaf = depth <= 0 || (is_double && author.double_operations_left-- <= 0);
    const Term term = is_leaf ? random_leaf(author, type, 0) : compound(author, type, depth - 1);
    return is_cut ? ones_of(type) : term;
}

Term random_convertible(Author& author, const Type& type, int depth) {
    if (!type.is_scalar_or_vector() || type.scalar <= Scalar::int32 || !author.random.one_in(4))
        return random_term(author, type, depth);
    const auto from = static_cast<Scalar>(author.random.between(1, static_cast<int>(type.scalar) - 1));
    return implicitly(type.scalar, random_term(author, type_of(from, type.size()), depth));
}

Term random_condition(Author& author, int depth) {
    return random_term(author, type_of(Scalar::boolean), std::max(depth, author.random.one_in(4) ? 0 : 1));
}

Term random_masked(Author& author, int mask, int depth) {
    return binary(random_term(author, type_of(Scalar::int32), depth), "&", literal(Scalar::int32, mask));
}

std::optional<Term> random_change(Author& author, const Type& type, int depth) {
    const std::optional<Place> place = random_place(author, type, Access::writable, std::min(depth, 2));
    if (!place) return std::nullopt;
    if (!is_numeric(type) || author.random.one_in(3))
        return assign(*place, "", random_convertible(author, type, depth));
    if (author.random.one_in(depth > 1 ? 8 : 2)) {
        const std::string_view op = author.random.pick({"+", "-"});
        return author.random.one_in(2) ? pre_step(op, *place) : post_step(*place, op);
    }
    if (type.kind != Kind::scalar && type.scalar == Scalar::float32 && type.parts.size() == 2 &&
        author.random.one_in(6))
        return assign(*place, "*", random_term(author, matrix_of(2, 2), depth - 1));
    const std::string_view op = operator_for(author, type);
    return assign(*place, op, right_operand(author, type, op, depth));
}

std::optional<Term> random_call(Author& author, const Function& function, int depth) {
    std::vector<Argument> arguments;
    for (const auto& [passing, variable] : function.parameters) {
        if (passing == Passing::in) {
            arguments.emplace_back(random_convertible(author, variable.type, depth));
        } else if (const auto place = random_place(author, variable.type, Access::writable, depth)) {
            arguments.emplace_back(*place);
        } else {
            return std::nullopt;
        }
    }
    return call(function, arguments);
}

}  // namespace fragpu::generated
