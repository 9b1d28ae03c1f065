// `fragpu run` for OpenCL C.
#pragma once

#include <string_view>

#include "cli/run.hpp"

namespace fragpu::cli {

/// Whether it is `FILE.cl` or `FILE.cl:KERNEL`.
bool names_opencl_c(std::string_view word);

/// Runs the kernel, and saves or prints the buffers that it stores to.
void run_opencl_c(const RunOptions& options);

}  // namespace fragpu::cli
