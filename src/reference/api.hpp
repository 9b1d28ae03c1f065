// Khronos's C++ bindings, held to OpenCL 1.2: the newest version that every vendor supports.
// Their exceptions stay off, so that each status becomes a fragpu::Error where it arises.
#pragma once

#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#define CL_HPP_TARGET_OPENCL_VERSION 120
#include <CL/opencl.hpp>
