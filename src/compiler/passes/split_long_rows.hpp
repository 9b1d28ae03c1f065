#pragma once

#include <cstddef>

#include "compiler/ir/ir.hpp"

namespace fragpu::compiler {

/// How many cells each piece of a row has. The last may have fewer, and a short row is its own only piece.
constexpr std::size_t piece_length(std::size_t row_length) { return row_length > 1024 ? 512 : row_length; }

/// Cuts long rows into pieces, which llvmpipe compiles far sooner. The function has no clears.
ir::Function split_long_rows(const ir::Function& function);

}  // namespace fragpu::compiler
