#pragma once

#include <cstdint>
#include <optional>

#include <fragpu/program.hpp>

namespace fragpu::playground {

/// What keeps the loops of a kernel in fragpu's language from holding the device.
struct LoopLimits {
    /// For ProgramOptions. A draw can be made in parts, but one element cannot.
    std::uint32_t max_turns = 0;
    /// A shape so small that all its elements soon reach that limit, if it is worth trying a step on that.
    std::optional<Shape> rehearsal;
};

LoopLimits loop_limits(const GPUProgram::Cost& cost, const Shape& shape);

}  // namespace fragpu::playground
