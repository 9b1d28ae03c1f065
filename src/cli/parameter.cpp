#include "cli/parameter.hpp"

#include <cmath>

#include "compiler/kernel/types.hpp"
#include "support/fail.hpp"

namespace fragpu::cli {
namespace {

Scalar scalar_of(const Argument& argument, Scalar real) {
    if (argument.type) return compiler::value_type_of(*argument.type).scalar;
    if (argument.form == Argument::Form::truth) return Scalar::boolean;
    return argument.form == Argument::Form::whole ? Scalar::int32 : real;
}

/// An argument's numbers are doubles.
Parameter pair_parameter(const Argument& argument, ElementType type) {
    if (detail::is_long(type) && std::abs(argument.numbers[0]) >= 0x1p53)
        fail(Errc::type_mismatch, "argument '", argument.name,
             "': a number here is below 2^53; write a larger one in the kernel, with the suffix L");
    return {argument.name, argument.qualifier, concat(to_string(type))};
}

}  // namespace

Parameter number_parameter(const Argument& argument, Scalar real) {
    if (argument.type && compiler::value_type_of(*argument.type).is_pair())
        return pair_parameter(argument, *argument.type);
    const Scalar scalar = scalar_of(argument, real);
    for (const double number : argument.numbers) {
        if (can_hold(scalar, number)) continue;
        fail(Errc::type_mismatch, "argument '", argument.name, "': ", argument.value, " does not fit in ",
             to_string(compiler::numbers(scalar)), "; a prefix gives it another type, as in ",
             can_hold(Scalar::uint32, number) ? "uint:" : "double:", argument.name, '=', argument.value);
    }
    return {argument.name, argument.qualifier, to_string(compiler::numbers(scalar, argument.numbers.size()))};
}

Parameter array_parameter(const Argument& argument, const HostArray& array) {
    const ElementType element = argument.type.value_or(array.element());
    Extents extents = array.extents;
    if (const std::size_t components = components_in(element); components > 1) {
        if (extents.empty() || extents.back() != components) {
            fail(Errc::shape_mismatch, "argument '", argument.name, "': ", to_string(element),
                 ": needs a last axis of ", components, ", but ", argument.value, " has shape ",
                 as_tuple(extents));
        }
        extents.pop_back();
    }
    return {argument.name,
            argument.qualifier,
            concat(to_string(element)),
            element,
            extents,
            argument.brackets.empty() ? "[]" : argument.brackets};
}

std::string parameter_list(const std::vector<Parameter>& parameters) {
    std::vector<std::string> entries;
    for (const Parameter& parameter : parameters) {
        std::string& entry = entries.emplace_back(parameter.qualifier);
        if (!entry.empty()) entry += ' ';
        append(entry, parameter.type, ' ', parameter.name, parameter.brackets);
    }
    return join(entries);
}

}  // namespace fragpu::cli
