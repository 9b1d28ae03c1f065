#pragma once

#include <vector>

#include "benchmarks/backends.hpp"
#include "benchmarks/row.hpp"

namespace fragpu::benchmarks {

/// The same OpenCL C on fragpu and on OpenCL: kernels that store where no kernel of fragpu's own language
/// can, and the time to build a source. FRAGPU_PLAN chooses the plan, as always.
std::vector<Case> clc_cases(const Backends& backends);

}  // namespace fragpu::benchmarks
