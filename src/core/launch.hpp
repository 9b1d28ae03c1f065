#pragma once

#include <span>

#include "core/array.hpp"
#include "core/binder.hpp"
#include "core/program.hpp"

namespace fragpu::detail {

/// Queues a run whose outputs and arguments have been checked. Everything that can fail short of the
/// driver itself (compiling, allocating) happens before the first output is touched.
void launch(Program& program, std::span<ArrayState* const> outputs, std::span<Bound> arguments);

}  // namespace fragpu::detail
