#pragma once

#include <cstddef>
#include <vector>

#include "workloads/runner.hpp"

namespace fragpu::workloads {

/// a = a + b in place, on doubles.
struct DoubleAdd {
    using Value = double;
    static constexpr std::size_t full_length = std::size_t{1} << 20U;
    static constexpr std::size_t full_steps = 100;

    /// a starts at 0. The default b is one that a float would round to 1.
    explicit DoubleAdd(std::size_t length = full_length, double increment = 1 + 0x1p-40)
        : a(length), b(length, increment) {}

    RunnerPtr<double> on(const GPU& gpu) const;
    RunnerPtr<double> on(const opencl::Device& device) const;
    RunnerPtr<double> on(const ClcDevice& device) const;
    RunnerPtr<double> on_host() const;

    std::vector<double> a, b;
};

}  // namespace fragpu::workloads
