#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "workloads/runner.hpp"

namespace fragpu::workloads {

/// An elementary cellular automaton, with an int for each cell. The cell at either end stays 0.
struct Automaton {
    using Value = std::int32_t;
    static constexpr std::size_t full_length = 12'800'002;
    static constexpr std::size_t full_steps = 500;

    /// In OpenCL: reading each neighbour from the buffer, or from a tile in local memory.
    enum class Kernel { plain, tiled };

    /// One live cell in the middle. `length` counts the two ends.
    static Automaton from_one_cell(std::uint8_t rule, std::size_t length = full_length);
    static Automaton from_random_cells(std::uint8_t rule, std::size_t length = full_length);

    RunnerPtr<Value> on(const GPU& gpu) const;
    RunnerPtr<Value> on(const opencl::Device& device, Kernel kernel = Kernel::plain) const;
    RunnerPtr<Value> on(const ClcDevice& device, Kernel kernel = Kernel::plain) const;
    RunnerPtr<Value> on_host() const;

    /// Wolfram's number: bit k is the next state of a cell whose neighbourhood reads k in binary.
    std::uint8_t rule;
    std::vector<Value> start;
};

}  // namespace fragpu::workloads
