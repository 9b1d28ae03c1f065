// The same OpenCL C on fragpu and on OpenCL. FRAGPU_PLAN chooses the plan, as always.
#pragma once

#include <vector>

#include "benchmarks/backends.hpp"
#include "benchmarks/row.hpp"

namespace fragpu::benchmarks {

/// Through <fragpu/clc.hpp>, with the time to build a source.
std::vector<Case> clc_cases(const Backends& backends);

/// As one OpenCL program, on each platform in turn. The loader must have both.
std::vector<Case> platform_cases(const Backends& backends);

}  // namespace fragpu::benchmarks
