#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/argument.hpp"
#include "cli/glsl_type.hpp"
#include "cli/types.hpp"

namespace fragpu::cli {

/// An entry of the parameter list that `fragpu run` derives from its arguments.
struct Parameter {
    std::string name;
    std::string qualifier;
    GlslType type;
    std::optional<ElementType> element{};  ///< Only an array has one.
    Extents extents{};                     ///< An array's shape, without the axis of a vector's components.
    std::size_t index_count = 1;           ///< How many indices the kernel gives an array.
    bool as_f64 = false;                   ///< If it is a double or holds them, it is declared as f64.
};

/// A whole number is an int and any other is a `real`, unless a prefix gives the type.
/// Throws if that type cannot hold the value.
Parameter number_parameter(const Argument& argument, Scalar real);

/// Throws if a vec2: or vec4: prefix does not match the array's last axis.
Parameter array_parameter(const Argument& argument, const HostArray& array);

/// As GPU::program() takes it: "float a, wrap int cells[][]".
std::string parameter_list(const std::vector<Parameter>& parameters);

}  // namespace fragpu::cli
