#pragma once

#include <span>

#include "core/run.hpp"

namespace fragpu::detail {

/// Throws Errc::shape_mismatch unless the arrays have the extents that the parameter list names, the axes
/// that the kernel measures, and an element to give under an edge mode. `shape` is the results'.
void check_shapes(const compiler::Module& module, std::span<const Bound> arguments, const Shape& shape);

}  // namespace fragpu::detail
