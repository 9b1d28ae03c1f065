#include "cli/parameter.hpp"

#include "support/fail.hpp"

namespace fragpu::cli {
namespace {

Scalar scalar_of(const Argument& argument, Scalar real) {
    if (argument.type) return glsl_type_of(*argument.type).scalar;
    if (argument.form == Argument::Form::truth) return Scalar::boolean;
    return argument.form == Argument::Form::whole ? Scalar::int32 : real;
}

bool holds(Scalar scalar, double number) {
    switch (scalar) {
        case Scalar::int32: return fits<std::int32_t>(number);
        case Scalar::uint32: return fits<std::uint32_t>(number);
        case Scalar::float32: return fits<float>(number);
        default: return true;
    }
}

}  // namespace

Parameter number_parameter(const Argument& argument, Scalar real) {
    const Scalar scalar = scalar_of(argument, real);
    for (const double number : argument.numbers) {
        if (holds(scalar, number)) continue;
        fail(Errc::type_mismatch, "argument '", argument.name, "': ", argument.value, " does not fit in ",
             name_of({scalar}), "; a prefix gives it another type, as in ",
             holds(Scalar::uint32, number) ? "uint:" : "double:", argument.name, '=', argument.value);
    }
    return {argument.name, argument.qualifier, {scalar, argument.numbers.size()}};
}

Parameter array_parameter(const Argument& argument, const HostArray& array) {
    const ElementType element = argument.type.value_or(array.type());
    Extents extents = array.extents;
    if (const std::size_t components = components_in(element); components > 1) {
        if (extents.empty() || extents.back() != components) {
            fail(Errc::shape_mismatch, "argument '", argument.name, "': ", to_string(element),
                 ": needs a last axis of ", components, ", but ", argument.value, " has shape ",
                 as_tuple(extents));
        }
        extents.pop_back();
    }
    return {argument.name, argument.qualifier, glsl_type_of(element), element, extents};
}

std::string parameter_list(const std::vector<Parameter>& parameters) {
    std::vector<std::string> entries;
    for (const Parameter& parameter : parameters) {
        std::string& entry = entries.emplace_back(parameter.qualifier);
        if (!entry.empty()) entry += ' ';
        const std::string type =
            parameter.element ? concat(to_string(*parameter.element)) : name_of(parameter.type);
        append(entry, parameter.as_f64 && type == "double" ? "f64" : type, ' ', parameter.name);
        for (std::size_t axis = 0; parameter.element && axis < parameter.index_count; ++axis) entry += "[]";
    }
    return join(entries);
}

}  // namespace fragpu::cli
