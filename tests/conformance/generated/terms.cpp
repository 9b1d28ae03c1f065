#include "conformance/generated/terms.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "conformance/generated/arithmetic.hpp"
#include "support/text.hpp"

namespace fragpu::generated {
namespace {

template <class Test>
Cell compared(Cell a, Cell b) {
    return truth(Test()(a.number, b.number));
}

template <class Operation>
Cell bitwise(Cell a, Cell b) {
    return wrapped(a.scalar, Operation()(whole_of(a), whole_of(b)));
}

struct Operator {
    std::string_view text;
    Precedence precedence;
    Cell (*apply)(Cell, Cell);
};

/// Those that work on each component.
constexpr std::array<Operator, 15> operators = {{
    {"*", Precedence::product, multiply},
    {"/", Precedence::product, divide},
    {"%", Precedence::product, truncated_remainder},
    {"+", Precedence::sum, add},
    {"-", Precedence::sum, subtract},
    {"<<", Precedence::shift, shift_left},
    {">>", Precedence::shift, shift_right},
    {"<", Precedence::relation, compared<std::less<>>},
    {"<=", Precedence::relation, compared<std::less_equal<>>},
    {">", Precedence::relation, compared<std::greater<>>},
    {">=", Precedence::relation, compared<std::greater_equal<>>},
    {"&", Precedence::bit_and, bitwise<std::bit_and<>>},
    {"^", Precedence::bit_xor, bitwise<std::bit_xor<>>},
    {"|", Precedence::bit_or, bitwise<std::bit_or<>>},
    {"^^", Precedence::logical_xor, compared<std::not_equal_to<>>},
}};

std::function<Value()> applied(const Meaning& meaning, const Terms& operands) {
    std::vector<std::function<Value()>> steps;
    for (const Term& operand : operands) steps.push_back(operand.evaluate);
    return [meaning, steps] {
        Values values;
        values.reserve(steps.size());
        for (const auto& step : steps) values.push_back(step());
        return meaning(values);
    };
}

std::string list_of(const Terms& terms) {
    std::vector<std::string> texts;
    for (const Term& term : terms) texts.push_back(term.as_operand());
    return join(texts);
}

std::string digits_of(Cell real) {
    const std::string text =
        real.scalar == Scalar::float32 ? concat(static_cast<float>(real.number)) : concat(real.number);
    return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

std::string text_of(Cell cell) {
    switch (cell.scalar) {
        case Scalar::boolean: return cell.number != 0 ? "true" : "false";
        case Scalar::int32: return cell.number == INT32_MIN ? "(-2147483647 - 1)" : concat(whole_of(cell));
        case Scalar::uint32: return concat(whole_of(cell), 'u');
        default: break;
    }
    const std::string_view suffix = cell.scalar == Scalar::float32 ? "f" : "lf";
    if (std::isfinite(cell.number)) return concat(digits_of(cell), suffix);
    return concat('(', std::isnan(cell.number) ? "0" : cell.number < 0 ? "-1" : "1", ".0 / 0.0", suffix, ')');
}

Term constant(Cell cell, const std::string& text) {
    return {type_of(cell.scalar), text, text[0] == '-' ? Precedence::prefix : Precedence::postfix,
            [cell] { return Value{cell}; }};
}

Meaning filling(const Type& type) {
    return [zero = zero_of(type)](const Values& arguments) {
        Value cells;
        for (const Value& argument : arguments) cells.insert(cells.end(), argument.begin(), argument.end());
        cells.resize(zero.size(), Cell(cells[0]));
        for (std::size_t at = 0; at < zero.size(); ++at) cells[at] = convert(cells[at], zero[at].scalar);
        return cells;
    };
}

std::size_t rows_of(const Type& matrix) { return matrix.parts[0].size(); }

/// A matrix from a scalar, which is its diagonal, or from a matrix, which the identity surrounds.
Meaning squaring_up(const Type& type, const Type& from) {
    return [type, from](const Values& arguments) {
        const bool is_diagonal = from.kind == Kind::scalar;
        const Cell diagonal = is_diagonal ? convert(arguments[0][0], type.scalar) : Cell{type.scalar, 1};
        Value cells;
        for (std::size_t column = 0; column < type.parts.size(); ++column) {
            for (std::size_t row = 0; row < rows_of(type); ++row) {
                const bool is_given = column < from.parts.size() && row < rows_of(from);
                cells.push_back(is_given        ? arguments[0][column * rows_of(from) + row]
                                : row == column ? diagonal
                                                : Cell{type.scalar});
            }
        }
        return cells;
    };
}

Term infix(const Type& type, const Term& a, std::string_view op, Precedence precedence, const Term& b,
           const std::function<Value()>& evaluate) {
    const auto tighter = static_cast<Precedence>(static_cast<int>(precedence) + 1);
    return {type, concat(a.as_operand(precedence), op == "," ? "" : " ", op, ' ', b.as_operand(tighter)),
            precedence, evaluate};
}

Term short_circuit(const Term& a, std::string_view op, const Term& b) {
    const bool decides = op == "||";
    return infix(a.type, a, op, decides ? Precedence::logical_or : Precedence::logical_and, b,
                 [=] { return Value{truth(a.holds() == decides ? decides : b.holds())}; });
}

Term equality(const Term& a, std::string_view op, const Term& b) {
    const Meaning meaning = [wanted = op == "=="](const Values& sides) {
        const auto same = [](Cell x, Cell y) { return x.number == y.number; };
        return Value{truth(std::equal(sides[0].begin(), sides[0].end(), sides[1].begin(), same) == wanted)};
    };
    return infix(type_of(Scalar::boolean), a, op, Precedence::equality, b, applied(meaning, {a, b}));
}

/// A vector is a row on the left, and a column on the right.
Term matrix_product(const Term& a, const Term& b) {
    const std::size_t inner = a.type.parts.size();
    const std::size_t rows = a.type.size() / inner;
    const std::size_t columns = b.type.size() / inner;
    const Meaning meaning = [=](const Values& sides) {
        Value cells;
        for (std::size_t at = 0; at < rows * columns; ++at) {
            Value row;
            Value column;
            for (std::size_t k = 0; k < inner; ++k) {
                row.push_back(sides[0][k * rows + at % rows]);
                column.push_back(sides[1][at / rows * inner + k]);
            }
            cells.push_back(dot_product(row, column));
        }
        return cells;
    };
    const Type type =
        rows > 1 && columns > 1 ? matrix_of(columns, rows) : type_of(Scalar::float32, rows * columns);
    return infix(type, a, "*", Precedence::product, b, applied(meaning, {a, b}));
}

}  // namespace

std::string Term::as_operand(Precedence least) const {
    return precedence < least ? concat('(', text, ')') : text;
}

Meaning for_components(const std::function<Cell(const Value& operands)>& function) {
    return [function](const Values& arguments) {
        std::size_t size = 1;
        for (const Value& argument : arguments) size = std::max(size, argument.size());
        Value cells(size);
        Value operands(arguments.size());
        for (std::size_t at = 0; at < size; ++at) {
            for (std::size_t k = 0; k < arguments.size(); ++k)
                operands[k] = arguments[k][arguments[k].size() == 1 ? 0 : at];
            cells[at] = function(operands);
        }
        return cells;
    };
}

Term literal(Cell cell) { return constant(cell, text_of(cell)); }

Term literal(Scalar scalar, double number) { return literal(Cell{scalar, number}); }

Term plain_literal(Cell cell) { return constant(cell, digits_of(cell)); }

Term literal(const Type& type, const Value& value) {
    if (type.kind == Kind::scalar) return literal(value[0]);
    Terms parts;
    auto next = value.begin();
    for (const Type& part : type.parts) {
        const auto first = next;
        next += static_cast<std::ptrdiff_t>(part.size());
        parts.push_back(literal(part, Value(first, next)));
    }
    return constructor(type, parts);
}

Term function_of(const Type& type, std::string_view name, const Terms& arguments, const Meaning& meaning) {
    return {type, concat(name, '(', list_of(arguments), ')'), Precedence::postfix,
            applied(meaning, arguments)};
}

Term constructor(const Type& type, const Terms& arguments) {
    const bool squares_up = type.kind == Kind::matrix && arguments.size() == 1;
    return function_of(type, type.name, arguments,
                       squares_up ? squaring_up(type, arguments[0].type) : filling(type));
}

Term braces(const Type& type, const Terms& parts) {
    return {type, concat('{', list_of(parts), '}'), Precedence::postfix, applied(filling(type), parts)};
}

Term c_cast(Scalar scalar, const Term& term) {
    const Term converted = implicitly(scalar, term);
    return {converted.type, concat('(', converted.type.name, ')', term.as_operand(Precedence::prefix)),
            Precedence::prefix, converted.evaluate};
}

Term implicitly(Scalar scalar, const Term& term) {
    const Type type = type_of(scalar, term.type.size());
    return {type, term.text, term.precedence, applied(filling(type), {term})};
}

Term unary(char op, const Term& term) {
    const Meaning meaning = for_components([op](const Value& x) {
        if (op == '~') return wrapped(x[0].scalar, ~whole_of(x[0]));
        if (op == '!') return truth(x[0].number == 0);
        return op == '-' ? negate(x[0]) : x[0];
    });
    const std::string operand = term.as_operand(Precedence::prefix);
    return {term.type, concat(op, operand[0] == op ? " " : "", operand), Precedence::prefix,
            applied(meaning, {term})};
}

Term binary(const Term& a, std::string_view op, const Term& b) {
    if (op == "&&" || op == "||") return short_circuit(a, op, b);
    if (op == "==" || op == "!=") return equality(a, op, b);
    if (op == ",") {
        const Meaning last = [](const Values& sides) { return sides[1]; };
        return infix(b.type, a, op, Precedence::comma, b, applied(last, {a, b}));
    }
    const auto [simpler, richer] = std::minmax(a.type.kind, b.type.kind);
    if (op == "*" && richer == Kind::matrix && simpler != Kind::scalar) return matrix_product(a, b);

    const Operator found = *std::ranges::find(operators, op, &Operator::text);
    const Type type = found.precedence == Precedence::relation ? type_of(Scalar::boolean)
                      : a.type.kind == richer                  ? a.type
                                                               : b.type;
    const Meaning meaning = for_components([found](const Value& x) { return found.apply(x[0], x[1]); });
    return infix(type, a, op, found.precedence, b, applied(meaning, {a, b}));
}

Term choice(const Term& condition, const Term& a, const Term& b) {
    return {a.type,
            concat(condition.as_operand(Precedence::logical_or), " ? ", a.as_operand(), " : ",
                   b.as_operand(Precedence::choice)),
            Precedence::choice, [=] { return condition.holds() ? a.evaluate() : b.evaluate(); }};
}

}  // namespace fragpu::generated
