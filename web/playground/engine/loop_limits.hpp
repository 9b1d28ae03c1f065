#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include <fragpu/gpu.hpp>

namespace fragpu::playground {

/// What keeps the loops of a kernel in fragpu's language from holding the device.
struct LoopLimits {
    /// For ProgramOptions. A draw can be made in parts, but one element cannot.
    std::uint32_t max_turns = 0;
    /// A shape so small that all its elements soon reach that limit, if it is worth trying a step on that.
    std::optional<Shape> rehearsal;
};

/// Throws for a mistake in the kernel, as GPU::program() does.
LoopLimits loop_limits(const GPU& gpu, const std::string& parameters, const std::string& source,
                       const ProgramOptions& options, const Shape& shape);

}  // namespace fragpu::playground
