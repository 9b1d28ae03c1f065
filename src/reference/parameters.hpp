#pragma once

#include <vector>

#include "reference/api.hpp"
#include "support/opencl_call.hpp"

namespace fragpu::opencl {

/// The kernel's program must have been built with -cl-kernel-arg-info.
std::vector<Parameter> parameters_of(const cl::Kernel& kernel);

}  // namespace fragpu::opencl
