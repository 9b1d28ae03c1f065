#pragma once

#include "compiler/ir/ir.hpp"

namespace fragpu::compiler {

/// Cuts long rows into pieces, which llvmpipe compiles far sooner. The function has no clears.
ir::Function split_long_rows(const ir::Function& function);

}  // namespace fragpu::compiler
