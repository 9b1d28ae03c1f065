#pragma once

#include <vector>

#include "benchmarks/backends.hpp"
#include "benchmarks/row.hpp"

namespace fragpu::benchmarks {

/// Kernels as users write them, each at an even and an odd size, with the targets for this kind of device.
std::vector<Case> ordinary_cases(const Backends& backends);

}  // namespace fragpu::benchmarks
