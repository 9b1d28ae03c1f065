#pragma once

#include <fragpu/opencl.hpp>

namespace fragpu::peers {

/// A kernel of shaders/peers/axes.cl.
opencl::Kernel axes_kernel(const opencl::Device& device, const char* name);

}  // namespace fragpu::peers
