#pragma once

#include <cstddef>
#include <vector>

#include "workloads/runner.hpp"

namespace fragpu::workloads {

/// The five-point Laplacian of a grid of random whole numbers, so that any order of adding is exact.
struct Stencil {
    using Value = float;

    Stencil(std::size_t row_count, std::size_t col_count);

    RunnerPtr<float> on(const GPU& gpu) const;
    RunnerPtr<float> on(const opencl::Device& device) const;
    RunnerPtr<float> on(const ClcDevice& device) const;
    RunnerPtr<float> on_host() const;

    std::size_t rows, cols;
    std::vector<float> grid;
};

}  // namespace fragpu::workloads
