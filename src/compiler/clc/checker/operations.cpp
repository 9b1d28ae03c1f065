#include "compiler/clc/checker/operations.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "compiler/clc/checker/calls.hpp"
#include "compiler/clc/checker/conversions.hpp"
#include "compiler/clc/checker/folding.hpp"
#include "compiler/clc/checker/places.hpp"
#include "compiler/clc/checker/type_rules.hpp"

namespace fragpu::compiler::clc::checker {
namespace {

// clang-format off
constexpr std::array<BinarySymbol, 18> binary_symbols = {{
    {"*", Operator::multiply, 10}, {"/", Operator::divide, 10}, {"%", Operator::remainder, 10},
    {"+", Operator::add, 9}, {"-", Operator::subtract, 9},
    {"<<", Operator::shift_left, 8}, {">>", Operator::shift_right, 8},
    {"<", Operator::less, 7}, {"<=", Operator::less_equal, 7},
    {">", Operator::greater, 7}, {">=", Operator::greater_equal, 7},
    {"==", Operator::equal, 6}, {"!=", Operator::not_equal, 6},
    {"&", Operator::bit_and, 5}, {"^", Operator::bit_xor, 4}, {"|", Operator::bit_or, 3},
    {"&&", Operator::logical_and, 2}, {"||", Operator::logical_or, 1},
}};
// clang-format on

bool is_logical(Operator op) { return op == Operator::logical_and || op == Operator::logical_or; }
bool is_shift(Operator op) { return op == Operator::shift_left || op == Operator::shift_right; }
bool needs_integers(Operator op) { return op >= Operator::remainder && op <= Operator::shift_right; }

/// The type that two values are brought to, if they can be.
std::optional<Type> common_type(const Operand& left, const Operand& right) {
    const Type& a = left->type;
    const Type& b = right->type;
    if (a.is_scalar() && b.is_scalar()) return numbers(promoted(higher_ranked(a.scalar, b.scalar)));
    if (are_alike(a, b)) return unqualified(a);
    if (a.is_pointer() && converts_to(right, a) && !(is_null(left) && b.is_pointer())) return unqualified(a);
    if (b.is_pointer() && is_null(left)) return unqualified(b);
    const Type& vector = a.is_vector() ? a : b;
    const Type& scalar = a.is_vector() ? b : a;
    if (vector.is_vector() && scalar.is_scalar() &&
        higher_ranked(vector.scalar, scalar.scalar) == vector.scalar)
        return unqualified(vector);
    return std::nullopt;
}

[[noreturn]] void refuse_pair(const Context& context, std::string_view symbol, const Operand& left,
                              const Operand& right, std::size_t offset) {
    const Type& a = left->type;
    const Type& b = right->type;
    const bool is_mixed = a.is_numbers() && b.is_numbers() && a.is_vector() != b.is_vector();
    context.fail_at(offset, "'", symbol, "' cannot take ", in_quotes(a), " and ", in_quotes(b),
                    is_mixed && !common_type(left, right)
                        ? ": the scalar outranks the vector's components, so it needs a cast"
                        : "");
}

Operand binary_node(Context& context, Operator op, const Type& type, Operand left, Operand right,
                    std::size_t offset) {
    if (left.is_number() && right.is_number() && left->type.is_scalar()) {
        if (const Folded bits = fold_operator(op, left->type.scalar, left->number, right->number))
            return context.number(type, *bits, offset);
    }
    Operand result = context.node(Kind::binary, type, offset, std::move(left), std::move(right));
    result->op = op;
    return result;
}

Operand short_circuit(Context& context, Operator op, Operand left, Operand right, std::size_t offset) {
    left = condition_of(context, std::move(left));
    right = condition_of(context, std::move(right));
    if (!left.is_number())
        return binary_node(context, op, int_type(), std::move(left), std::move(right), offset);
    const bool is_decided = (left->number != 0) == (op == Operator::logical_or);
    return converted(context, std::move(is_decided ? left : right), int_type());
}

bool can_shift(const Type& value, const Type& count) {
    return is_integral(value) && is_integral(count) && (count.is_scalar() || count.length == value.length);
}

/// Only the count's low bits matter, so it can take the type of what is shifted.
Operand shift(Context& context, Operator op, Operand value, Operand count, std::size_t offset) {
    value = with_promotion(context, std::move(value));
    const Type type = unqualified(value->type);
    if (count->type.is_vector() && !are_alike(count->type, type)) {
        std::vector<Operand> arguments;
        arguments.push_back(std::move(count));
        count = builtin_call(context, "convert_" + to_string(type), std::move(arguments), offset);
    }
    count = converted(context, std::move(count), type);
    return binary_node(context, op, type, std::move(value), std::move(count), offset);
}

bool is_pointer_arithmetic(Operator op, const Type& a, const Type& b) {
    if (!a.is_pointer() || (op != Operator::add && op != Operator::subtract)) return false;
    return is_integral_scalar(b) ||
           (op == Operator::subtract && b.is_pointer() && a.element->space == b.element->space &&
            are_alike(*a.element, *b.element));
}

Operand pointer_arithmetic(Context& context, Operator op, Operand pointer, Operand other,
                           std::size_t offset) {
    const Type type = unqualified(pointer->type);
    if (!is_complete(*type.element) && !is_void(*type.element))
        context.fail_at(offset, "cannot count in ", in_quotes(*type.element), ", whose size is not known");
    const bool is_difference = other->type.is_pointer();
    other = is_difference ? converted(context, std::move(other), type)
                          : with_promotion(context, std::move(other));
    return binary_node(context, op, is_difference ? int_type() : type, std::move(pointer), std::move(other),
                       offset);
}

/// The type of a choice by each lane of `condition`.
std::optional<Type> lanewise_type(const Type& condition, const Operand& yes, const Operand& no) {
    const bool are_scalars = yes->type.is_scalar() && no->type.is_scalar();
    const std::optional<Type> type =
        are_scalars ? numbers(higher_ranked(yes->type.scalar, no->type.scalar), condition.length)
                    : common_type(yes, no);
    const bool fits = type && type->is_vector() && type->scalar != ir::Type::boolean &&
                      is_integral(condition) && are_alike(truth_of(*type), truth_of(condition));
    return fits ? type : std::nullopt;
}

}  // namespace

std::optional<BinarySymbol> binary_symbol(std::string_view text) {
    for (const BinarySymbol& symbol : binary_symbols) {
        if (text.starts_with(symbol.text[0]) && symbol.text == text) return symbol;
    }
    return std::nullopt;
}

Operand unary_operation(Context& context, Operator op, Operand operand, std::size_t offset) {
    Operand value = value_of(context, std::move(operand));
    const bool is_not = op == Operator::logical_not;
    if (is_not && !value->type.is_vector()) {
        value = condition_of(context, std::move(value));
        if (value.is_number()) return context.number(int_type(), value->number ^ 1U, offset);
    } else if (op == Operator::bit_not ? !is_integral(value->type) : !value->type.is_numbers()) {
        context.fail_at(offset, "this operator takes ", op == Operator::bit_not ? "integers" : "numbers",
                        ", not ", in_quotes(value->type));
    } else {
        value = with_promotion(context, std::move(value));
    }
    if (op == Operator::add) return value;
    const Type type = is_not ? truth_of(value->type) : unqualified(value->type);
    if (const Folded bits = value.is_number() ? fold_operator(op, type.scalar, value->number) : std::nullopt)
        return context.number(type, *bits, offset);
    Operand result = context.node(Kind::unary, type, offset, std::move(value));
    result->op = op;
    return result;
}

Operand binary_operation(Context& context, Operator op, Operand left, Operand right, std::size_t offset) {
    left = value_of(context, std::move(left));
    right = value_of(context, std::move(right));
    if (op == Operator::add && is_integral_scalar(left->type) && right->type.is_pointer())
        std::swap(left, right);
    if (is_pointer_arithmetic(op, left->type, right->type))
        return pointer_arithmetic(context, op, std::move(left), std::move(right), offset);
    if (is_logical(op) && !left->type.is_vector() && !right->type.is_vector())
        return short_circuit(context, op, std::move(left), std::move(right), offset);
    if (is_shift(op) && can_shift(left->type, right->type))
        return shift(context, op, std::move(left), std::move(right), offset);

    const std::optional<Type> type = common_type(left, right);
    if (!type || is_shift(op) || (needs_integers(op) && !is_integral(*type)) ||
        !(type->is_numbers() || (type->is_pointer() && is_comparison(op))))
        refuse_pair(context, std::ranges::find(binary_symbols, op, &BinarySymbol::op)->text, left, right,
                    offset);
    left = converted(context, std::move(left), *type);
    right = converted(context, std::move(right), *type);
    return binary_node(context, op, is_comparison(op) || is_logical(op) ? truth_of(*type) : *type,
                       std::move(left), std::move(right), offset);
}

Operand choose(Context& context, Operand condition, Operand yes, Operand no, std::size_t offset) {
    const bool is_lanewise = condition->type.is_vector();
    condition = (is_lanewise ? value_of : condition_of)(context, std::move(condition));
    yes = value_of(context, std::move(yes));
    no = value_of(context, std::move(no));
    std::optional<Type> type = is_lanewise ? lanewise_type(condition->type, yes, no) : common_type(yes, no);
    if (!type && is_lanewise) {
        context.fail_at(offset, in_quotes(condition->type), " cannot choose between ", in_quotes(yes->type),
                        " and ", in_quotes(no->type), "; it needs as many integers, of the same width");
    }
    if (is_void(yes->type) || is_void(no->type)) type = Type{};
    if (!type) refuse_pair(context, "?:", yes, no, offset);
    yes = converted(context, std::move(yes), *type);
    no = converted(context, std::move(no), *type);
    if (condition.is_number()) return std::move(condition->number != 0 ? yes : no);
    Operand result = context.node(Kind::choice, *type, offset, std::move(condition), std::move(yes));
    context.adopt(result, std::move(no));
    return result;
}

Operand sequence(Context& context, Operand first, Operand second, std::size_t offset) {
    first = value_of(context, std::move(first));
    second = value_of(context, std::move(second));
    const Type type = unqualified(second->type);
    return context.node(Kind::comma, type, offset, std::move(first), std::move(second));
}

Operand assign(Context& context, std::optional<Operator> op, Operand place, Operand value,
               std::size_t offset) {
    check_writable(context, place, offset);
    const Type type = unqualified(place->type);
    if (op) {
        Operand previous = context.node(Kind::previous, type, place->offset);
        value = binary_operation(context, *op, std::move(previous), std::move(value), offset);
    }
    value = implicitly(context, std::move(value), type, "in an assignment");
    return context.node(Kind::assign, type, offset, std::move(place), std::move(value));
}

Operand step_by_one(Context& context, Operator op, Operand place, bool is_postfix, std::size_t offset) {
    // The lowest rank, which goes with any vector.
    Operand one = context.number(place->type.is_vector() ? numbers(ir::Type::i8) : int_type(), 1, offset);
    Operand result = assign(context, op, std::move(place), std::move(one), offset);
    result->number = is_postfix ? 1 : 0;
    return result;
}

Operand vector_literal(Context& context, const Type& type, std::vector<Operand> parts, std::size_t offset) {
    if (parts.size() == 1) {
        if (parts[0]->type.is_scalar())
            parts[0] = cast_to(context, std::move(parts[0]), numbers(type.scalar), offset);
        return cast_to(context, std::move(parts[0]), type, offset);
    }
    Operand result = context.node(Kind::vector, unqualified(type), offset);
    result->operands.reserve(parts.size());
    std::size_t lanes = 0;
    for (Operand& part : parts) {
        const Type wanted = numbers(type.scalar, part->type.is_vector() ? part->type.length : 1);
        lanes += wanted.length;
        context.adopt(result, implicitly(context, std::move(part), wanted, "in a vector"));
    }
    if (lanes != type.length)
        context.fail_at(offset, in_quotes(type), " has ", type.length, " components, but is given ", lanes);
    return result;
}

}  // namespace fragpu::compiler::clc::checker
