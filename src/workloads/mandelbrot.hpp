#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "workloads/runner.hpp"

namespace fragpu::workloads {

/// Iterates z^2 + c in double over a grid. Element (x, y) is the step at which that point escapes,
/// or 0 if it never does.
struct Mandelbrot {
    using Value = std::uint8_t;
    static constexpr std::size_t full_side = 1000;
    static constexpr std::int32_t max_steps = 100;

    /// Each axis runs from -2 towards 2.
    explicit Mandelbrot(std::size_t width = full_side, std::size_t height = full_side);

    RunnerPtr<Value> on(const GPU& gpu) const;
    RunnerPtr<Value> on(const opencl::Device& device) const;
    RunnerPtr<Value> on(const ClcDevice& device) const;
    RunnerPtr<Value> on_host() const;

    std::vector<float> xs, ys;
};

}  // namespace fragpu::workloads
