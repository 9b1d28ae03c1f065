#pragma once

#include "kernel/code.hpp"
#include "kernel/kernel.hpp"

namespace fragpu::kernel {

/// Writes out short loops over a neighbourhood, such as
///
///     for (int down = -1; down <= 1; ++down) sum += a(row + down, col);
///
/// so that their reads have literal offsets, and share fetches like any others. It touches only a loop
/// whose meaning is plainly kept: one with literal bounds, a counter that nothing changes, and no `break`.
/// It leaves one that reaches a function such as `pow` or `f64_add`, whose copies could take minutes to
/// compile.
Code unroll_neighbourhoods(Code code, const Kernel& kernel);

}  // namespace fragpu::kernel
