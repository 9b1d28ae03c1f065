#pragma once

#include <cstddef>
#include <vector>

#include "workloads/runner.hpp"

namespace fragpu::workloads {

/// c = a + b, on random floats from 0 to 100.
struct VectorAdd {
    using Value = float;
    static constexpr std::size_t full_length = 1'444'477;
    static constexpr std::size_t full_rounds = 10;

    explicit VectorAdd(std::size_t length = full_length);

    RunnerPtr<float> on(const GPU& gpu) const;
    RunnerPtr<float> on(const opencl::Device& device) const;
    RunnerPtr<float> on(const ClcDevice& device) const;
    RunnerPtr<float> on_host() const;

    std::vector<float> a, b;
};

}  // namespace fragpu::workloads
