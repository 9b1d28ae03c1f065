#pragma once

#include <cstdint>
#include <span>

#include "compiler/clc/entry.hpp"

namespace fragpu::compiler::clc {

/// How many things of each kind one work-item does in all the turns of its loops.
struct Effort {
    double operations = 0;
    double accesses = 0;  ///< Loads and stores of global and constant memory.
    double local_accesses = 0;
    double atomics = 0;
    double barriers = 0;

    void add(const Effort& other, double times);
};

/// A guess, for choosing among plans. It follows the first item of the middle group on the host. Where memory
/// decides, it takes each side of a branch half of the time, and a loop for `unknown_turns`.
Effort effort_of(const Entry& entry, std::span<const std::uint32_t> arguments, double unknown_turns = 16);

}  // namespace fragpu::compiler::clc
