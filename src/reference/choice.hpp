// Which device to use. No OpenCL calls, so that it can be tested with devices that the machine lacks.
#pragma once

#include <cstddef>
#include <span>

#include <fragpu/opencl.hpp>

namespace fragpu::opencl {

/// GPUs, then other accelerators, then CPUs. The order of platforms means nothing: PoCL on the CPU
/// can come before a GPU. fragpu's own platform is last, since it is no reference for fragpu.
bool is_preferred(const DeviceInfo& one, const DeviceInfo& other) noexcept;

/// The index of the most preferred device that meets the requirements. Throws as Device's constructor.
std::size_t choose(std::span<const DeviceInfo> devices, const Requirements& requirements);

}  // namespace fragpu::opencl
