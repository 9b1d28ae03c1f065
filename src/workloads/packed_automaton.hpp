#pragma once

#include <cstddef>

#include "workloads/automaton.hpp"

namespace fragpu::workloads {

/// The automaton by another algorithm: 32 cells a word, and 32 steps a pass. One step() of a runner packs
/// the cells, takes all of `steps` and unpacks them again.
struct PackedAutomaton {
    using Value = Automaton::Value;

    RunnerPtr<Value> on(const GPU& gpu) const;
    RunnerPtr<Value> on(const opencl::Device& device) const;
    RunnerPtr<Value> on(const ClcDevice& device) const;

    Automaton automaton;
    std::size_t steps = Automaton::full_steps;
};

}  // namespace fragpu::workloads
