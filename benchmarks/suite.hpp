#pragma once

#include <vector>

#include <fragpu/fragpu.hpp>
#include <fragpu/opencl.hpp>

#include "benchmarks/row.hpp"

namespace fragpu::benchmarks {

namespace contenders {
inline constexpr const char* loop = "C++ loop";
inline constexpr const char* classic = "classic technique";
inline constexpr const char* blocking_read = "read(), then the runs";
inline constexpr const char* int_a_cell = "OpenCL, an int a cell";
inline constexpr const char* plain_kernel = "OpenCL, plain, an int a cell";
inline constexpr const char* tiled_kernel = "OpenCL, local memory, an int a cell";
}  // namespace contenders

/// The cases that this GPU can run, with the targets for its kind of device.
std::vector<Case> cases_for(const GPU& gpu, const opencl::Device& peer);

/// The four workloads at ten times their sizes, to see how time grows.
std::vector<Case> tenfold_cases(const GPU& gpu, const opencl::Device& peer);

}  // namespace fragpu::benchmarks
