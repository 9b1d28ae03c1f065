#pragma once

#include "compiler/ir/ir.hpp"

namespace fragpu::compiler::clc::inverted {

/// Tells the loads of each cell the zero bits that all its stores have. A pointer that a loop moves by whole
/// elements is then known to stay aligned, however far it goes.
ir::Function with_aligned_cells(ir::Function code);

}  // namespace fragpu::compiler::clc::inverted
