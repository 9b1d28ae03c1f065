#pragma once

#include <span>

#include "kernel/code.hpp"
#include "kernel/parameters.hpp"

namespace fragpu::kernel {

/// Writes out short loops over a neighbourhood, such as
///
///     for (int down = -1; down <= 1; ++down) sum += a(row + down, col);
///
/// so that their reads have literal offsets, and share fetches like any others. It touches only a loop
/// whose meaning is plainly kept: one with literal bounds, a counter that nothing changes, and no `break`.
Code unroll_neighbourhoods(Code code, std::span<const Parameter> parameters);

}  // namespace fragpu::kernel
