#include "core/shapes_check.hpp"

#include "support/characters.hpp"
#include "support/fail.hpp"

namespace fragpu::detail {
namespace {

using compiler::Parameter;

/// An argument, and what it makes of a name.
struct Witness {
    std::size_t parameter;
    double value;
};

double extent_along(const Parameter& array, const Bound& argument, std::size_t axis) {
    return static_cast<double>(array.rank() == 1 ? argument.array.shape.size() : argument.array.shape[axis]);
}

/// The first argument that gives `name` a value. There is one.
Witness witness_of(const std::string& name, std::span<const Parameter> parameters,
                   std::span<const Bound> arguments) {
    for (std::size_t at = 0;; ++at) {
        if (parameters[at].name == name) return Witness{at, arguments[at].numbers[0]};
        for (std::size_t axis = 0; axis < parameters[at].rank(); ++axis) {
            if (parameters[at].extents[axis] == name)
                return Witness{at, extent_along(parameters[at], arguments[at], axis)};
        }
    }
}

void check_extents(std::size_t at, std::span<const Parameter> parameters, std::span<const Bound> arguments) {
    const Parameter& parameter = parameters[at];
    const auto refuse = [&](const auto&... reason) {
        fail(Errc::shape_mismatch, "argument '", parameter.name, "' ", reason...);
    };
    const auto describe = [&](std::size_t which) {
        const Bound& argument = arguments[which];
        return parameters[which].is_array() ? concat("has shape ", to_string(argument.array.shape))
                                            : concat("is ", argument.numbers[0]);
    };
    const auto check = [&](const std::string& name, double value) {
        if (name.empty()) return;
        if (is_digit(name[0])) {
            if (with_decimals(value, 0) != name)
                refuse(describe(at), ", but the parameter is '", to_string(parameter), "'");
        } else if (const Witness first = witness_of(name, parameters, arguments); first.value != value) {
            refuse(describe(at), ", so '", to_string(parameter), "' makes ", name, ' ',
                   with_decimals(value, 0), "; but '", to_string(parameters[first.parameter]), "' ",
                   describe(first.parameter), ", which makes it ", with_decimals(first.value, 0));
        }
    };
    if (parameter.type == "int" && !parameter.is_array()) check(parameter.name, arguments[at].numbers[0]);
    for (std::size_t axis = 0; axis < parameter.rank(); ++axis)
        check(parameter.extents[axis], extent_along(parameter, arguments[at], axis));
}

}  // namespace

void check_shapes(const compiler::Module& module, std::span<const Bound> arguments, const Shape& shape) {
    const std::vector<Parameter>& parameters = module.kernel.parameters;
    for (const compiler::AxisUse& use : module.axis_uses) {
        const Shape& asked = use.parameter < arguments.size() ? arguments[use.parameter].array.shape : shape;
        if (use.axis >= asked.rank())
            module.kernel.source.fail_at(Errc::shape_mismatch, use.offset, "shape ", to_string(asked),
                                         " has no axis ", use.axis);
    }
    for (std::size_t at = 0; at < arguments.size(); ++at) {
        check_extents(at, parameters, arguments);
        if (parameters[at].edge != Edge::zero && arguments[at].array.shape.size() == 0 && shape.size() > 0) {
            fail(Errc::shape_mismatch, "argument '", parameters[at].name, "' is empty, so '",
                 to_string(parameters[at]), "' has no element to give");
        }
    }
}

}  // namespace fragpu::detail
