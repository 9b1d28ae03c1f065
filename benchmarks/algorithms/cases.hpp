#pragma once

#include <vector>

#include "benchmarks/algorithms/contest.hpp"

namespace fragpu::benchmarks {

/// The rows, with the sizes and targets for this kind of device. They refer to `contest`.
std::vector<Case> algorithm_cases(const Contest& contest);

}  // namespace fragpu::benchmarks
