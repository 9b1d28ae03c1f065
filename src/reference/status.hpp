#pragma once

#include <string_view>

#include "reference/api.hpp"
#include "support/text.hpp"

namespace fragpu::opencl {

/// Throws the Error for a failed call: "OpenCL could not <action>: <status>".
[[noreturn]] void fail_with_status(cl_int status, std::string_view action);

/// Joins the parts of the action only on failure, so it is free to use in a launch.
template <class... Parts>
void check(cl_int status, const Parts&... action) {
    if (status != CL_SUCCESS) fail_with_status(status, concat(action...));
}

}  // namespace fragpu::opencl
