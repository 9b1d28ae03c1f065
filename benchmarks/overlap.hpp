#pragma once

#include <vector>

#include <fragpu/fragpu.hpp>

#include "benchmarks/measure.hpp"

namespace fragpu::benchmarks {

/// Times reading one array while runs work on another: with read_async(), and with a read() before them.
std::vector<Timing> read_beside_runs(const GPU& gpu);

}  // namespace fragpu::benchmarks
