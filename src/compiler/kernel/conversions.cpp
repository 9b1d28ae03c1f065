#include "compiler/kernel/conversions.hpp"

#include "compiler/kernel/pairs.hpp"
#include "compiler/kernel/places.hpp"

namespace fragpu::compiler {
namespace {

std::string advice(const Type& from, const Type& to) {
    if (from.kind == Type::Kind::input && !to.element) return "; read an element of it, as in a(i)";
    if (from.is_complex() && to.is_scalar()) return "; use real(), imag() or abs()";
    if ((from.is_pair() && (to.is_scalar() || to.is_pair())) || (from.is_scalar() && to.is_pair()))
        return concat("; convert it with ", to_string(to), "(...)");
    if (!from.is_numbers() || !to.is_numbers() || from.is_matrix() != to.is_matrix()) return "";
    if (from.is_vector() && from.size > to.size)
        return concat("; pick components, as in v.", std::string_view("xyzw").substr(0, to.size));
    return from.size == to.size || from.is_scalar() ? concat("; convert it with ", to_string(to), "(...)")
                                                    : "";
}

/// The diagonal of a matrix, with the corner of another over it if one is given.
ir::Values matrix_from(Context& context, const Type& type, const Operand& given) {
    const ir::Values from = converted(context, given, type.scalar);
    const ir::Type scalar = ir_type(type.scalar);
    const ir::Value diagonal = given.type.is_scalar() ? from[0] : context.builder.real(scalar, 1);
    ir::Values scalars;
    for (std::size_t column = 0; column < type.columns; ++column) {
        for (std::size_t row = 0; row < type.rows; ++row) {
            const bool is_given = column < given.type.columns && row < given.type.rows;
            scalars.push_back(is_given        ? from[column * given.type.rows + row]
                              : row == column ? diagonal
                                              : context.builder.zero(scalar));
        }
    }
    return scalars;
}

Operand construct_numbers(Context& context, const Type& type, Operands arguments, std::size_t offset) {
    const Source& source = context.source;
    const std::string name = to_string(type);
    for (Operand& argument : arguments) {
        if (argument.type.is_pair()) argument = converted_pair(context, argument, numbers(type.scalar));
        if (!argument.type.is_numbers()) {
            source.fail_at(argument.offset, name, "(...) takes numbers, but this is ",
                           with_article(argument.type), advice(argument.type, type));
        }
    }
    if (arguments.size() == 1 && type.is_matrix() && !arguments[0].type.is_vector())
        return make_operand(type, matrix_from(context, type, arguments[0]), offset);

    ir::Values scalars;
    for (const Operand& argument : arguments) {
        if (scalars.size() >= type.size)
            source.fail_at(argument.offset, name, " has ", count_of(type.size, "number", "numbers"),
                           ", so this is one argument too many");
        for (const ir::Value scalar : converted(context, argument, type.scalar)) scalars.push_back(scalar);
    }
    if (scalars.size() != 1 && scalars.size() < type.size)
        source.fail_at(offset, name, " needs ", count_of(type.size, "number", "numbers"),
                       ", but the arguments have ", scalars.size());
    const ir::Value first = scalars[0];
    scalars.resize(type.size, first);
    return make_operand(type, std::move(scalars), offset);
}

}  // namespace

std::optional<int> conversion_cost(Scalar from, Scalar to) {
    const auto rank = [](Scalar scalar) {
        switch (scalar) {
            case Scalar::int32: return 0;
            case Scalar::uint32: return 1;
            case Scalar::float32: return 2;
            case Scalar::float64: return 3;
            default: return 4;
        }
    };
    if (from == to) return 0;
    if (from == Scalar::boolean || to == Scalar::boolean) return std::nullopt;
    if (from == Scalar::f64 && to == Scalar::float64) return 1;
    return rank(from) < rank(to) ? std::optional(rank(to) - rank(from)) : std::nullopt;
}

std::optional<int> conversion_cost(const Type& from, const Type& to) {
    if (from == to) return 0;
    if (from.is_pair() || to.is_pair()) return pair_conversion_cost(from, to);
    if (from.kind == Type::Kind::input && to.kind == from.kind) {
        const bool are_doubles = from.element->holds_doubles() && to.element->holds_doubles();
        return are_doubles && from.length == to.length ? std::optional(1) : std::nullopt;
    }
    const bool same_shape =
        from.is_numbers() && to.is_numbers() && from.rows == to.rows && from.columns == to.columns;
    return same_shape ? conversion_cost(from.scalar, to.scalar) : std::nullopt;
}

std::optional<Type> common_type(const Type& a, const Type& b) {
    if ((a.is_complex() && b.is_scalar() && b.holds_doubles()) ||
        (b.is_complex() && a.is_scalar() && a.holds_doubles()))
        return value_type_of(ElementType::complex128);
    if (conversion_cost(a, b)) return b;
    return conversion_cost(b, a) ? std::optional(a) : std::nullopt;
}

ir::Values converted(Context& context, Operand operand, Scalar to) {
    const ir::Type type = ir_type(to);
    if (operand.exact && type == ir::Type::f64) return {context.builder.real(type, *operand.exact)};
    if (operand.exact && operand.type.holds_integers() && to == Scalar::uint32 &&
        can_hold(to, *operand.exact))
        return {context.builder.integer(type, static_cast<std::int64_t>(*operand.exact))};
    ir::Values scalars = scalars_of(context, operand);
    for (ir::Value& scalar : scalars) scalar = context.arithmetic.convert(type, scalar);
    return scalars;
}

Operand coerce(Context& context, Operand operand, const Type& to, std::string_view what) {
    const std::size_t offset = operand.offset;
    if (!conversion_cost(operand.type, to)) {
        context.source.fail_at(offset, what, " is ", with_article(to), ", but this is ",
                               with_article(operand.type), advice(operand.type, to));
    }
    if (to.is_pair() || operand.type.is_pair()) return converted_pair(context, std::move(operand), to);
    if (to.is_numbers()) return make_operand(to, converted(context, std::move(operand), to.scalar), offset);
    if (operand.type.size != to.size) return zero_of(context, to, offset);  // One has an open length.
    return make_operand(to, scalars_of(context, operand), offset);
}

ir::Value condition_of(Context& context, Operand operand) {
    if (operand.type == numbers(Scalar::boolean)) return scalars_of(context, operand)[0];
    const std::string_view cure = operand.type.holds(Scalar::boolean) ? "; use any() or all()"
                                  : operand.type.is_scalar()          ? "; compare it, as in x != 0"
                                                                      : "";
    context.source.fail_at(operand.offset, "a condition is a bool, but this is ", with_article(operand.type),
                           cure);
}

Operand construct(Context& context, const Type& type, Operands arguments, std::size_t offset) {
    context.locate(offset);
    if (type.is_pair() && arguments.size() == 1)
        return converted_pair(context, std::move(arguments[0]), type);
    return type.is_numbers() ? construct_numbers(context, type, std::move(arguments), offset)
                             : assemble(context, type, std::move(arguments), offset);
}

Operand assemble(Context& context, const Type& type, Operands parts, std::size_t offset) {
    const bool takes_lengths = type.is_array() && !parts.empty();
    const Type whole = takes_lengths ? completed(type, array_of(parts[0].type, parts.size())) : type;
    const std::size_t count = whole.structure ? whole.structure->members.size() : whole.parts();
    if (parts.empty() || (parts.size() != count && !whole.is_open)) {
        context.source.fail_at(offset, with_article(whole), " needs ",
                               count == 0 ? "some values" : count_of(count, "value", "values"), ", not ",
                               parts.size());
    }
    ir::Values scalars;
    for (std::size_t at = 0; at < parts.size(); ++at) {
        const Structure::Member* member = whole.structure ? &whole.structure->members[at] : nullptr;
        const Operand part =
            member != nullptr
                ? coerce(context, std::move(parts[at]), member->type, concat("'", member->name, "'"))
                : coerce(context, std::move(parts[at]), whole.part(), "each element");
        scalars.insert(scalars.end(), part.scalars.begin(), part.scalars.end());
    }
    return whole.is_open ? zero_of(context, whole, offset) : make_operand(whole, std::move(scalars), offset);
}

Type completed(const Type& declared, const Type& given) {
    if (!declared.is_array() || !given.is_array()) return declared;
    const Type& measured = declared.length == 0 ? given : declared;
    return array_of(completed(*declared.element, *given.element), measured.length, measured.is_open);
}

}  // namespace fragpu::compiler
