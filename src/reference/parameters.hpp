// A kernel's parameters. Drivers compare only sizes, so an int passed for a float would be silently
// reinterpreted, and a number passed for a buffer would crash.
#pragma once

#include <string>
#include <vector>

#include <fragpu/detail/opencl.hpp>

#include "reference/api.hpp"

namespace fragpu::opencl {

struct Parameter {
    std::string name;
    std::string type;  ///< As declared: "float", "int4*".
    detail::Passing passing = detail::Passing::scalar;
    detail::Scalar scalar;  ///< For a pointer to vectors, the type of a component.
};

/// The kernel's program must have been built with -cl-kernel-arg-info.
std::vector<Parameter> parameters_of(const cl::Kernel& kernel);

bool accepts(const Parameter& parameter, const detail::ArgumentView& argument) noexcept;

/// "a buffer of float", "a number of type int", "local memory of uchar".
std::string describe(const Parameter& parameter);
std::string describe(const detail::ArgumentView& argument);

}  // namespace fragpu::opencl
