#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "cli/argument.hpp"
#include "cli/types.hpp"
#include "support/value_type.hpp"

namespace fragpu::cli {

/// An entry of the parameter list that `fragpu run` derives from its arguments.
struct Parameter {
    std::string name;
    std::string qualifier;
    std::string type;                      ///< For an array, its elements'.
    std::optional<ElementType> element{};  ///< Only an array has one.
    Extents extents{};                     ///< An array's shape, without the axis of a vector's components.
    std::string brackets{};                ///< An array has a pair for each index that the kernel gives it.

    std::size_t index_count() const { return static_cast<std::size_t>(std::ranges::count(brackets, '[')); }
};

/// A whole number is an int and any other is a `real`, unless a prefix gives the type.
/// Throws if that type cannot hold the value.
Parameter number_parameter(const Argument& argument, Scalar real);

/// Throws if a vec2: or vec4: prefix does not match the array's last axis.
Parameter array_parameter(const Argument& argument, const HostArray& array);

/// As GPU::program() takes it: "float a, wrap int cells[][]".
std::string parameter_list(const std::vector<Parameter>& parameters);

}  // namespace fragpu::cli
