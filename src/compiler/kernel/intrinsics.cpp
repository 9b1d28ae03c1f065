#include "compiler/kernel/intrinsics.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <fragpu/shape.hpp>

#include "compiler/fault.hpp"
#include "compiler/kernel/bare_expression.hpp"
#include "compiler/kernel/conversions.hpp"
#include "compiler/kernel/operators.hpp"
#include "compiler/kernel/pairs.hpp"
#include "compiler/kernel/places.hpp"

namespace fragpu::compiler {
namespace {

using ir::Op;
using ir::Value;
using ir::Values;

Values element_at(ir::Builder& builder, const Operand& array, const Values& indices) {
    Values operands = {array.scalars[0]};
    operands.insert(operands.end(), indices.begin(), indices.end());
    Values scalars;
    for (const ir::Type type : ir_types(*array.type.element))
        scalars.push_back(
            builder.add({.op = Op::read, .type = type, .operands = operands, .number = scalars.size()}));
    return scalars;
}

bool holds_small_integers(const Context& context, const Operand& array) {
    const std::vector<Parameter>& parameters = context.module->kernel.parameters;
    const Value known = array.scalars[0];
    if (known->op != Op::array || known->number >= parameters.size()) return false;
    const std::optional<ElementType> element = parameters[static_cast<std::size_t>(known->number)].element;
    return element == ElementType::uint8 || element == ElementType::uint16;
}

/// One call of an intrinsic.
class Intrinsic {
public:
    Intrinsic(Context& context, const Token& name, Operands& arguments)
        : context_(context), builder_(context.builder), name_(name), arguments_(arguments) {}

    Operand size_of() {
        require(arguments_.size() == 1 && is_input(0), "an array parameter, or gpu");
        return result(numbers(Scalar::int32), {builder_.op(Op::size, arguments_[0].scalars)});
    }

    Operand extent_of() {
        require(arguments_.size() == 2 && is_input(0) && type(1).is_scalar() && type(1).holds_integers(),
                "an array parameter or gpu, and an axis");
        const Value array = arguments_[0].scalars[0];
        const Value axis = converted(context_, arguments_[1], Scalar::int32)[0];
        if (arguments_[1].is_literal) {
            if (axis->number >= Shape::max_rank)
                context_.source.fail_at(arguments_[1].offset, "an axis is 0, 1, 2 or 3");
            if (array->op == Op::array) {
                context_.module->axis_uses.push_back({static_cast<std::size_t>(array->number),
                                                      static_cast<std::size_t>(axis->number), name_.offset});
            }
        }
        Value extent = builder_.integer(1);
        for (std::uint64_t at = 0; at < Shape::max_rank; ++at) {
            const Value is_it = builder_.op(Op::equal, {axis, builder_.constant(ir::Type::i32, at)});
            if (!is_it->is(0))
                extent =
                    builder_.select(is_it, builder_.add({Op::extent, ir::Type::i32, {array}, at}), extent);
        }
        return result(numbers(Scalar::int32), {extent});
    }

    Operand sample() {
        require(arguments_.size() == 2 && is_input(0) && type(0).length > 0 &&
                    conversion_cost(type(1), numbers(Scalar::float32, type(0).length)),
                "an array parameter and a position with a float for each axis, as in sample(image, vec2(row, "
                "col))");
        const Type& element = *type(0).element;
        require(!element.is_integer_pair(), "an array of numbers of up to 32 bits, or of doubles");
        const Type blended =
            element.holds_reals() || element.is_complex() ? element : element.of(Scalar::float32);
        Values indices;
        return context_.checked(
            result(blended, blend(blended, converted(context_, arguments_[1], Scalar::float32), indices)));
    }

    Operand assertion() {
        require(arguments_.size() == 1, "a condition");
        add_check(builder_, condition_of(context_, arguments_[0]), {Fault::Kind::assertion});
        return result({}, {});
    }

    Operand transpose() {
        require(arguments_.size() == 1 && type(0).is_matrix(), "a matrix");
        const Type turned = numbers(type(0).scalar, type(0).columns, type(0).rows);
        Values scalars;
        for (std::size_t at = 0; at < turned.size; ++at)
            scalars.push_back(arguments_[0].scalars[at % turned.rows * turned.columns + at / turned.rows]);
        return result(turned, scalars);
    }

    Operand outer_product() {
        require(arguments_.size() == 2 && type(0).is_vector() && type(1).is_vector() &&
                    !type(0).holds(Scalar::boolean) && !type(1).holds(Scalar::boolean),
                "two vectors");
        const Scalar scalar =
            type(0).holds_doubles() || type(1).holds_doubles() ? Scalar::float64 : Scalar::float32;
        const Values column = converted(context_, arguments_[0], scalar);
        Values scalars;
        for (const Value factor : converted(context_, arguments_[1], scalar)) {
            for (const Value each : column)
                scalars.push_back(context_.arithmetic.op(Op::multiply, {each, factor}));
        }
        return context_.checked(result(numbers(scalar, type(0).rows, type(1).rows), scalars));
    }

    Operand component_product() {
        require(arguments_.size() == 2 && type(0).is_matrix() && common_type(type(0), type(1)),
                "two matrices of one size");
        return context_.checked(multiply_each(context_, arguments_[0], arguments_[1], name_.offset));
    }

private:
    const Type& type(std::size_t at) const { return arguments_[at].type; }
    bool is_input(std::size_t at) const { return type(at).kind == Type::Kind::input; }
    Operand result(const Type& of, Values scalars) const {
        return make_operand(of, std::move(scalars), name_.offset);
    }

    void require(bool holds, std::string_view takes) const {
        if (holds) return;
        std::vector<std::string> given;
        for (const Operand& argument : arguments_) given.push_back(to_string(argument.type));
        context_.source.fail_at(name_.offset, "'", name_.text, "' cannot take (", join(given), "); it takes ",
                                takes);
    }

    /// Interpolates along the axes that `indices` has not fixed. A whole position reads no neighbour.
    Values blend(const Type& blended, const Values& position, Values& indices) {
        ir::Arithmetic& arithmetic = context_.arithmetic;
        if (indices.size() == position.size())
            return converted(context_, result(*type(0).element, element_at(builder_, arguments_[0], indices)),
                             blended.scalar);
        const Value at = position[indices.size()];
        const Value below = builder_.op(Op::floor, {at});
        const Value share = builder_.op(Op::subtract, {at, below});
        indices.push_back(arithmetic.call("sampled_index", {below}));
        Values scalars = blend(blended, position, indices);
        const Value is_between = builder_.op(Op::less, {below, at});
        indices.back() =
            builder_.op(Op::add, {indices.back(), arithmetic.convert(ir::Type::i32, is_between)});
        const Values above = blend(blended, position, indices);
        indices.pop_back();
        for (std::size_t k = 0; k < scalars.size(); ++k)
            scalars[k] = arithmetic.call("blended",
                                         {scalars[k], above[k], arithmetic.convert(scalars[k]->type, share)});
        return scalars;
    }

    Context& context_;
    ir::Builder& builder_;
    const Token& name_;
    Operands& arguments_;
};

}  // namespace

Operand read_element(Context& context, const Operand& array, Operands indices) {
    if (indices.size() != array.type.length) {
        context.source.fail_at(array.offset, "this array is ", with_article(array.type), ", so it takes ",
                               count_of(array.type.length, "index", "indices"), ", not ", indices.size());
    }
    Values positions;
    for (Operand& index : indices) {
        count_bools(context, index);
        if (index.type.is_integer_pair()) index = as_index(context, std::move(index));
        if (!index.type.is_scalar() || !index.type.holds_integers()) {
            context.source.fail_at(
                index.offset, "an index is an int or a uint, not ", with_article(index.type),
                index.type.holds_reals() ? "; convert it with int(), or use sample()" : "");
        }
        positions.push_back(scalars_of(context, index)[0]);
    }
    context.locate(array.offset);
    Operand element =
        make_operand(*array.type.element, element_at(context.builder, array, positions), array.offset);
    if (context.bare_real && holds_small_integers(context, array))
        element = construct(context, numbers(Scalar::int32), {element}, array.offset);
    element.read_only = "an array parameter is read-only; return its new elements, and run with exec_into";
    return context.checked(std::move(element));
}

Operand print(Context& context, TokenSpan strings, Operands arguments) {
    Format format = read_format(context.source, strings);
    if (format.fields.size() != arguments.size()) {
        context.source.fail_at(strings[0].offset, "this format has ",
                               count_of(format.fields.size(), "field", "fields"), ", but the call has ",
                               count_of(arguments.size(), "value", "values"));
    }
    ir::Builder& builder = context.builder;
    Values words;
    for (std::size_t at = 0; at < arguments.size(); ++at) {
        Format::Field& field = format.fields[at];
        const Type& type = arguments[at].type;
        const bool is_printable = type.is_numbers() || type.is_pair();
        if (!is_printable || (type.holds_reals() || type.is_complex()) != field.takes_reals()) {
            context.source.fail_at(arguments[at].offset, field.conversion, " takes ",
                                   field.takes_reals() ? "floats" : "integers", ", not ", with_article(type),
                                   !is_printable         ? ""
                                   : field.takes_reals() ? "; use %d"
                                                         : "; use %g");
        }
        field.type = type.is_integer_pair() ? ir::Type::u64 : ir_type(type.scalar);
        field.count = type.is_integer_pair() ? 1 : type.size;
        for (const Value scalar : scalars_of(context, arguments[at])) {
            if (field.type == ir::Type::f64) words.push_back(builder.op(Op::low_word, {scalar}));
            words.push_back(field.type == ir::Type::f64 ? builder.op(Op::high_word, {scalar})
                            : field.type == ir::Type::f32
                                ? builder.bitcast(ir::Type::u32, scalar)
                                : context.arithmetic.convert(ir::Type::u32, scalar));
        }
    }
    builder.add({.op = Op::print, .operands = std::move(words), .number = context.module->formats.size()});
    context.module->formats.push_back(std::move(format));
    return make_operand({}, {}, strings[0].offset);
}

std::optional<Operand> call_intrinsic(Context& context, const Token& name, Operands& arguments) {
    using Entry = std::pair<std::string_view, Operand (Intrinsic::*)()>;
    static constexpr std::array<Entry, 7> intrinsics = {{{"size_of", &Intrinsic::size_of},
                                                         {"extent_of", &Intrinsic::extent_of},
                                                         {"sample", &Intrinsic::sample},
                                                         {"assert", &Intrinsic::assertion},
                                                         {"transpose", &Intrinsic::transpose},
                                                         {"outerProduct", &Intrinsic::outer_product},
                                                         {"matrixCompMult", &Intrinsic::component_product}}};
    if (name == "to_f64" && arguments.size() == 1 && arguments[0].exact) {
        if (arguments[0].type.holds_integers())
            scalars_of(context, arguments[0]);  // It must fit its own type.
        return coerce(context, arguments[0], numbers(Scalar::f64), "the argument");
    }
    const auto found = std::ranges::find(intrinsics, name.text, &Entry::first);
    if (found == intrinsics.end()) return std::nullopt;
    context.locate(name.offset);
    Intrinsic intrinsic(context, name, arguments);
    return (intrinsic.*found->second)();
}

}  // namespace fragpu::compiler
