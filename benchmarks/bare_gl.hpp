// Baselines with hand-written shaders and bare GL calls, in the GPU's own context.
#pragma once

#include "workloads/double_add.hpp"
#include "workloads/vector_add.hpp"

namespace fragpu::benchmarks {

/// The WebGL 1 way: a new power-of-two square for each run, all of it drawn, a sample for each element.
workloads::RunnerPtr<float> classic_technique(const workloads::VectorAdd& work, const GPU& gpu);

/// One fetch a texel, and only the rows in use.
workloads::RunnerPtr<float> hand_written(const workloads::VectorAdd& work, const GPU& gpu);
workloads::RunnerPtr<double> hand_written(const workloads::DoubleAdd& work, const GPU& gpu);

/// The ordinary kernel `flat_stencil`, on a square grid, which must outlive the runner.
workloads::RunnerPtr<float> hand_written_stencil(const std::vector<float>& grid, std::size_t side,
                                                 const GPU& gpu);

}  // namespace fragpu::benchmarks
