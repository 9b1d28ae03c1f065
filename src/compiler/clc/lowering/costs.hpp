// How far the code of a kernel of OpenCL C is flattened and unrolled.
#pragma once

#include <cstddef>

#include "compiler/passes/passes.hpp"

namespace fragpu::compiler::clc {

inline constexpr Propagation flattening{.flat_cost = 32};

/// Also unrolls the loops of at most so many turns.
constexpr Propagation unrolling(std::size_t turns) {
    return {.flat_cost = flattening.flat_cost, .turns = turns, .unrolled_cost = 2000};
}

}  // namespace fragpu::compiler::clc
