#pragma once

#include "compiler/ir/ir.hpp"

namespace fragpu::compiler {

/// Puts four cells in each element of the arrays, if a GPU's driver might otherwise have no room for them.
/// The function has no clears.
ir::Function pack_rows(const ir::Function& function);

}  // namespace fragpu::compiler
