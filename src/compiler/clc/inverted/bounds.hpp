#pragma once

#include "compiler/ir/ir.hpp"

namespace fragpu::compiler::clc::inverted {

/// Moves before each loop what its tests compute alike in every turn, such as the `min(i + r, n)` of
/// `j < min(i + r, n)`. The rest stays under its guards, where more is known of it.
ir::Function with_bounds_before_loops(const ir::Function& code);

}  // namespace fragpu::compiler::clc::inverted
