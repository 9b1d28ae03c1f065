#include "compiler/kernel/operators.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "compiler/kernel/bare_expression.hpp"
#include "compiler/kernel/conversions.hpp"
#include "compiler/kernel/literals.hpp"
#include "compiler/kernel/pairs.hpp"
#include "compiler/kernel/places.hpp"

namespace fragpu::compiler {
namespace {

using ir::Op;
using ir::Value;
using ir::Values;

/// One use of a binary operator.
class Binary {
public:
    Binary(Context& context, std::string_view op, std::size_t offset, Operand left, Operand right)
        : context_(context), op_(op), offset_(offset), left_(std::move(left)), right_(std::move(right)) {}

    Operand result() {
        if (op_ == "==" || op_ == "!=" || op_ == "^^") return equality();
        if (left_.type.is_pair() || right_.type.is_pair())
            return apply_to_pairs(context_, op_, offset_, {left_, right_});
        if (!left_.type.is_numbers() || !right_.type.is_numbers()) {
            const bool has_input =
                left_.type.kind == Type::Kind::input || right_.type.kind == Type::Kind::input;
            refuse(has_input ? "read an element of the array, as in a(i)" : "it takes numbers");
        }
        const bool is_ordering = op_ == "<" || op_ == ">" || op_ == "<=" || op_ == ">=";
        if (!is_ordering) {  // `0 < x < 1` would not mean what it says.
            count_bools(context_, left_);
            count_bools(context_, right_);
        }
        if (left_.type.holds(Scalar::boolean) || right_.type.holds(Scalar::boolean))
            refuse(op_ == "&" || op_ == "|" || op_ == "^" ? concat("for bools, write ", op_, op_)
                                                          : "convert a bool with int() or float()");
        if (is_ordering) return ordering();
        const bool are_integers = left_.type.holds_integers() && right_.type.holds_integers();
        if (op_.find_first_of("+-*/") == std::string_view::npos && !are_integers)
            refuse(op_ == "%" ? "it takes integers, and for floats there are mod() and fmod()"
                              : "it takes integers");
        if (op_ == "<<" || op_ == ">>") return shift();
        if (const std::optional<double> exact = exact_value()) return of_literals(*exact);
        const bool is_product = op_ == "*" && (left_.type.is_matrix() || right_.type.is_matrix());
        return is_product && !left_.type.is_scalar() && !right_.type.is_scalar() ? matrix_product() : each();
    }

    Operand each() {
        if (!left_.type.is_scalar() && !right_.type.is_scalar() &&
            left_.type.of(scalar()) != right_.type.of(scalar()))
            refuse("they need one size, or one must be a scalar");
        const Type type = (left_.type.is_scalar() ? right_ : left_).type.of(scalar());
        const Values left = converted(context_, left_, type.scalar);
        return pairwise(type, left, converted(context_, right_, type.scalar));
    }

private:
    [[noreturn]] void refuse(std::string_view why) const {
        context_.source.fail_at(offset_, "'", op_, "' cannot take ", to_string(left_.type), " and ",
                                to_string(right_.type), "; ", why);
    }

    Scalar scalar() const {
        return conversion_cost(left_.type.scalar, right_.type.scalar) ? right_.type.scalar
                                                                      : left_.type.scalar;
    }

    Op operation() const {
        using Entry = std::pair<char, Op>;
        static constexpr std::array<Entry, 10> table = {{{'+', Op::add},
                                                         {'-', Op::subtract},
                                                         {'*', Op::multiply},
                                                         {'/', Op::divide},
                                                         {'%', Op::remainder},
                                                         {'&', Op::bit_and},
                                                         {'|', Op::bit_or},
                                                         {'^', Op::bit_xor},
                                                         {'<', Op::shift_left},
                                                         {'>', Op::shift_right}}};
        return std::ranges::find(table, op_[0], &Entry::first)->second;
    }

    Operand pairwise(const Type& type, const Values& left, const Values& right) {
        Values scalars;
        for (std::size_t at = 0; at < type.size; ++at)
            scalars.push_back(
                context_.arithmetic.op(operation(), {left[at % left.size()], right[at % right.size()]}));
        return make_operand(type, std::move(scalars), offset_);
    }

    Operand truth(Value value) const { return make_operand(numbers(Scalar::boolean), {value}, offset_); }

    Operand equality() {
        const std::optional<Type> type = common_type(left_.type, right_.type);
        if (!type || type->size == 0 || type->kind == Type::Kind::input)
            refuse("it compares values of one type");
        if (op_ == "^^" && *type != numbers(Scalar::boolean)) refuse("it takes bools");
        const Values left = coerce(context_, left_, *type, "").scalars;
        const Values right = coerce(context_, right_, *type, "").scalars;
        Value all = context_.builder.boolean(true);
        for (std::size_t at = 0; at < left.size(); ++at)
            all = context_.builder.both(all, context_.arithmetic.op(Op::equal, {left[at], right[at]}));
        return truth(op_ == "==" ? all : context_.builder.opposite(all));
    }

    Operand ordering() {
        if (!left_.type.is_scalar() || !right_.type.is_scalar())
            refuse("for vectors there are lessThan() and its relatives");
        Values sides = {converted(context_, left_, scalar())[0], converted(context_, right_, scalar())[0]};
        if (op_[0] == '>') std::swap(sides[0], sides[1]);
        return truth(context_.arithmetic.op(op_.size() == 1 ? Op::less : Op::less_equal, sides));
    }

    Operand shift() {
        if (!right_.type.is_scalar() && right_.type.size != left_.type.size)
            refuse("the count is a scalar, or has the size of the value");
        return pairwise(left_.type, scalars_of(context_, left_), scalars_of(context_, right_));
    }

    /// A vector is a row on the left, and a column on the right.
    Operand matrix_product() {
        const std::size_t rows = left_.type.is_matrix() ? left_.type.rows : 1;
        const std::size_t inner = right_.type.rows;
        if (left_.type.size != rows * inner) refuse("the left needs as many columns as the right has rows");
        const Values left = converted(context_, left_, scalar());
        const Values right = converted(context_, right_, scalar());
        Values scalars;
        for (std::size_t at = 0; at < rows * right_.type.columns; ++at) {
            const auto term = [&](std::size_t k) {
                return context_.arithmetic.op(Op::multiply,
                                              {left[k * rows + at % rows], right[at / rows * inner + k]});
            };
            Value sum = term(0);
            for (std::size_t k = 1; k < inner; ++k) sum = context_.arithmetic.op(Op::add, {sum, term(k)});
            scalars.push_back(sum);
        }
        const Type type =
            rows == 1 ? numbers(scalar(), scalars.size()) : numbers(scalar(), rows, right_.type.columns);
        return make_operand(type, std::move(scalars), offset_);
    }

    /// `2 * M_PI` or `1.0 / 3.0` as a double would have it.
    std::optional<double> exact_value() const {
        const auto value_of = [](const Operand& side) -> std::optional<double> {
            if (side.type == numbers(Scalar::int32) && is_constant(side))
                return static_cast<double>(side.scalars[0]->integer());
            return side.type.holds(Scalar::float32) ? side.exact : std::nullopt;
        };
        const std::optional<double> a = value_of(left_);
        const std::optional<double> b = value_of(right_);
        if (!a || !b || scalar() != Scalar::float32) return std::nullopt;
        return op_ == "+" ? *a + *b : op_ == "-" ? *a - *b : op_ == "*" ? *a * *b : *a / *b;
    }

    Operand of_literals(double exact) {
        const bool are_floats = is_constant(left_) && is_constant(right_);
        Operand operand = are_floats ? each() : unsuffixed(context_, Scalar::float32, exact, offset_);
        operand.exact = exact;
        operand.is_literal = false;
        return operand;
    }

    Context& context_;
    std::string_view op_;
    std::size_t offset_;
    Operand left_, right_;
};

Type type_of_choice(const Context& context, const std::vector<Alternative>& alternatives) {
    Type type = alternatives[0].value.type;
    for (const Alternative& each : alternatives) {
        const std::optional<Type> common = common_type(type, each.value.type);
        if (!common) {
            context.source.fail_at(each.value.offset, "the sides of '?:' need one type, but they are ",
                                   to_string(type), " and ", to_string(each.value.type));
        }
        if (common->kind == Type::Kind::input)
            context.source.fail_at(each.value.offset, "'?:' cannot choose an array parameter");
        type = *common;
    }
    return type;
}

}  // namespace

Operand unary(Context& context, const Token& op, Operand operand) {
    if (operand.type.is_pair()) return apply_to_pairs(context, op.text, op.offset, {std::move(operand)});
    if (op == "-" || op == "+") count_bools(context, operand);
    const Type& type = operand.type;
    const bool fits = op == "!"   ? type == numbers(Scalar::boolean)
                      : op == "~" ? type.holds_integers()
                                  : type.holds_integers() || type.holds_reals();
    if (!fits) {
        context.source.fail_at(op.offset, "'", op.text, "' takes ",
                               op == "!"   ? "a bool"
                               : op == "~" ? "integers"
                                           : "numbers",
                               ", not ", with_article(type),
                               op == "!" && type.holds(Scalar::boolean) ? "; use not()" : "");
    }
    context.locate(op.offset);
    read(context, operand);
    const std::optional<double> exact = operand.exact && op == "-" ? -*operand.exact : operand.exact;
    if (operand.scalars.empty() && exact && op != "~")
        return unsuffixed(context, type.scalar, *exact, op.offset);
    Values scalars = scalars_of(context, operand);
    for (Value& scalar : scalars)
        scalar = op == "+" ? scalar : context.arithmetic.op(op == "-" ? Op::negate : Op::bit_not, {scalar});
    return {.type = type,
            .scalars = std::move(scalars),
            .exact = exact,
            .is_literal = operand.is_literal,
            .offset = op.offset};
}

Operand binary(Context& context, std::string_view op, std::size_t offset, Operand left, Operand right) {
    read(context, right);
    context.locate(offset);
    const std::size_t start = left.offset;
    Operand result = context.checked(Binary(context, op, offset, std::move(left), std::move(right)).result());
    result.offset = start;
    return result;
}

Operand multiply_each(Context& context, Operand left, Operand right, std::size_t offset) {
    return Binary(context, "*", offset, std::move(left), std::move(right)).each();
}

Operand choose(Context& context, std::vector<Alternative> alternatives, std::size_t offset) {
    ir::Builder& builder = context.builder;
    const auto gives_bools = [](const Alternative& each) { return each.value.type.holds(Scalar::boolean); };
    if (!std::ranges::all_of(alternatives, gives_bools)) {
        for (Alternative& each : alternatives) {
            const ir::Block counted = builder.capture([&] { count_bools(context, each.value); });
            each.body.insert(each.body.end(), counted.begin(), counted.end());
        }
    }
    const Type type = type_of_choice(context, alternatives);
    const bool is_void = type.kind == Type::Kind::nothing;
    const auto value_of = [&](Alternative& alternative) {
        builder.splice(alternative.body);
        return is_void ? Values() : coerce(context, std::move(alternative.value), type, "").scalars;
    };

    auto first = alternatives.begin();
    for (; first->condition->is(0); ++first) builder.splice(first->test);
    if (first->condition->is(1)) {
        builder.splice(first->test);
        return make_operand(type, value_of(*first), offset);
    }

    Operand result = is_void ? Operand() : new_variable(context, type, "choice");
    const ir::VariableRef label = ir::new_variable("chosen");
    builder.region(label, builder.capture([&] {
        for (auto each = first; each != alternatives.end(); ++each) {
            builder.splice(each->test);
            builder.branch(each->condition, builder.capture([&] {
                assign(context, result, value_of(*each));
                builder.leave(label);
            }));
        }
    }));
    result.offset = offset;
    read(context, result);
    return make_operand(type, std::move(result.scalars), offset);
}

}  // namespace fragpu::compiler
