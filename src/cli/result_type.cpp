#include "cli/result_type.hpp"

#include <algorithm>

namespace fragpu::cli {
namespace {

/// Of a scalar or a pair.
ElementType own_type(const compiler::Type& value) {
    if (value.holds_doubles()) return ElementType::float64;
    return compiler::element_type_named(to_string(value)).value_or(ElementType::uint8);
}

bool is_unsigned(ElementType type) {
    using enum ElementType;
    return type == uint8 || type == uint16 || type == uint32 || type == uint64;
}

/// For scalars, of which `other` is an integer if `type` is.
bool holds_all_of(ElementType type, ElementType other) {
    if (is_unsigned(type) && !is_unsigned(other)) return false;
    return type == other || detail::size_in_bytes(type) > detail::size_in_bytes(other);
}

/// Whether a number that the expression gives, or takes from an array, may not fit a scalar `type`. Within
/// one type of array, integers wrap and reals round, as in NumPy.
bool is_too_narrow(ElementType type, const compiler::Type& value, const Job& job) {
    if (value.holds(Scalar::boolean)) return false;
    if (value.is_integer_pair()) return !detail::is_long(type);
    if (value.holds_reals() && is_integer(type)) return true;
    return std::ranges::any_of(job.parameters, [&](const Parameter& array) {
        const ElementType element = array.element.value_or(type);
        return components_in(element) == 1 && is_integer(element) == value.holds_integers() &&
               !holds_all_of(type, element);
    });
}

/// For an expression that gives one number.
ElementType type_for_number(const compiler::Type& value, ElementType like, const Job& job) {
    if (components_in(like) == 1) return is_too_narrow(like, value, job) ? own_type(value) : like;
    const bool is_grey = job.original.depth != 0 && components_in(like) == 4;
    return is_grey ? ElementType::float32 : like;
}

}  // namespace

ElementType usual_type(const compiler::Type& value, const Parameter* model, const Job& job) {
    if (value.is_complex()) return own_type(value);
    if (model == nullptr) {
        // A float would round large integers.
        if (value.is_pair()) return own_type(value);
        if (value.holds(Scalar::int32)) return ElementType::int32;
        return value.holds(Scalar::uint32) ? ElementType::uint32 : ElementType::float32;
    }
    const ElementType like = model->element.value_or(ElementType::float32);
    if (detail::is_complex(like)) return job.feeds.empty() ? own_type(value) : like;
    if (!value.is_scalar() && !value.is_integer_pair()) return like;

    const ElementType type = type_for_number(value, like, job);
    if (job.feeds.empty() || type == like) return type;
    const bool only_rounds = components_in(like) == 1 && !is_integer(like) && !is_integer(type);
    if (only_rounds) return like;
    fail(Errc::type_mismatch, "--feed '", model->name, "' is ", to_string(like),
         ", but the expression gives ", to_string(type), "; choose the type of both with --type ",
         to_string(type), " or --type ", to_string(like));
}

}  // namespace fragpu::cli
