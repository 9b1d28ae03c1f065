#include "compiler/clc/checker/conversions.hpp"

#include <utility>

#include "compiler/clc/checker/folding.hpp"
#include "compiler/clc/checker/operations.hpp"
#include "compiler/clc/checker/places.hpp"
#include "compiler/clc/checker/type_rules.hpp"

namespace fragpu::compiler::clc::checker {
namespace {

Folded named_number(const Expression& place) {
    if (place.kind != Kind::variable || !place.type.is_scalar() || place.type.is_volatile)
        return std::nullopt;
    const std::optional<Expression>& initial = place.variable->initial;
    const bool is_fixed = place.type.is_const || place.type.space == Space::constant;
    return is_fixed && initial && initial->kind == Kind::number ? Folded(initial->number) : std::nullopt;
}

Folded folded_as(const Operand& value, const Type& type) {
    if (type.is_pointer() || type.kind == Type::Kind::event) return is_null(value) ? Folded(0) : std::nullopt;
    if (!type.is_scalar()) return std::nullopt;
    if (value->type.is_pointer()) {
        const Folded address = fold_address(*value.tree);
        return address ? fold_conversion(type.scalar, ir::Type::u32, *address & UINT32_MAX) : std::nullopt;
    }
    return value.is_number() ? fold_conversion(type.scalar, value->type.scalar, value->number) : std::nullopt;
}

bool casts_to(const Operand& value, const Type& type) {
    return is_void(type) || converts_to(value, type) ||
           (type.is_pointer() && is_integral_scalar(value->type)) ||
           (value->type.is_pointer() && is_integral_scalar(type));
}

std::string advice_on(const Type& from, const Type& to) {
    if (from.is_pointer() && to.is_pointer()) return ": a pointer cannot change its address space";
    if (from.is_vector() && to.is_vector() && from.length == to.length)
        return concat("; use convert_", to_string(unqualified(to)), "()");
    return "";
}

/// Unlike an operator, a cast or an assignment makes `true` -1 in each lane of a vector.
Operand cast_value(Context& context, Operand value, const Type& type) {
    if (type.is_vector() && value->type.scalar == ir::Type::boolean) {
        const std::size_t offset = value->offset;
        value = unary_operation(context, Operator::negate, std::move(value), offset);
    }
    return converted(context, std::move(value), type);
}

}  // namespace

Operand value_of(Context& context, Operand operand) {
    const std::size_t offset = operand->offset;
    check_supported_value(offset, operand->type);
    if (operand->type.is_array()) return first_element_address(context, std::move(operand));
    if (operand.is_place && !is_complete(operand->type))
        context.fail_at(offset, "cannot read ", in_quotes(operand->type), ", whose size is not known");
    if (const Folded bits = named_number(*operand.tree))
        return context.number(unqualified(operand->type), *bits, offset);
    operand.is_place = false;
    operand.whole = nullptr;
    return operand;
}

bool is_null(const Operand& value) {
    return value.is_number() && value->number == 0 && (value->type.is_pointer() || is_integral(value->type));
}

bool converts_to(const Operand& value, const Type& type) {
    const Type& from = value->type;
    if (type.is_pointer())
        return is_null(value) || (from.is_pointer() && from.element->space == type.element->space);
    if (type.kind == Type::Kind::event && is_null(value)) return true;
    if (type.is_numbers() && from.is_scalar()) return true;
    return are_alike(from, type) || (from.is_pointer() && type.scalar == ir::Type::boolean);
}

Operand converted(Context& context, Operand value, const Type& type) {
    // Pointers that are alike may still differ in the alignment that they promise.
    if (are_alike(value->type, type) &&
        (!type.is_pointer() || value->type.element->stated_alignment == type.element->stated_alignment))
        return value;
    const Type plain = unqualified(type);
    const std::size_t offset = value->offset;
    if (const Folded bits = folded_as(value, plain)) return context.number(plain, *bits, offset);
    if (plain.is_vector()) value = converted(context, std::move(value), numbers(plain.scalar));
    return context.node(Kind::convert, plain, offset, std::move(value));
}

Operand implicitly(Context& context, Operand operand, const Type& type, std::string_view purpose) {
    Operand value = value_of(context, std::move(operand));
    check_supported_value(value->offset, type);
    if (!converts_to(value, type)) {
        context.fail_at(value->offset, "cannot convert ", in_quotes(value->type), " to ", in_quotes(type),
                        ' ', purpose,
                        casts_to(value, type) ? " without a cast" : advice_on(value->type, type));
    }
    return cast_value(context, std::move(value), type);
}

Operand cast_to(Context& context, Operand operand, const Type& type, std::size_t offset) {
    check_supported_value(offset, type);
    Operand value = value_of(context, std::move(operand));
    if (!casts_to(value, type)) {
        context.fail_at(offset, "cannot cast ", in_quotes(value->type), " to ", in_quotes(type),
                        advice_on(value->type, type));
    }
    return cast_value(context, std::move(value), type);
}

Operand condition_of(Context& context, Operand operand) {
    Operand value = value_of(context, std::move(operand));
    if (!value->type.is_scalar() && !value->type.is_pointer()) {
        context.fail_at(value->offset, "a condition is a scalar or a pointer, not ", in_quotes(value->type),
                        value->type.is_vector() ? "; use any() or all()" : "");
    }
    return converted(context, std::move(value), bool_type());
}

Operand with_promotion(Context& context, Operand value) {
    if (!value->type.is_scalar()) return value;
    const Type type = numbers(promoted(value->type.scalar));
    return converted(context, std::move(value), type);
}

Operand zero_of(Context& context, const Type& type, std::size_t offset) {
    if (is_aggregate(type)) return context.node(Kind::aggregate, unqualified(type), offset);
    return implicitly(context, context.number(int_type(), 0, offset), type, "as an initial value");
}

}  // namespace fragpu::compiler::clc::checker
