// What code costs a driver to compile, in units of one plain operation. It is a rough guide to running time
// too.
#pragma once

#include <cstddef>

#include "compiler/ir/ir.hpp"

namespace fragpu::compiler {

/// Without its blocks, but with the library function that it applies.
std::size_t own_cost(const ir::Instruction& instruction);

std::size_t cost_of(const ir::Block& block);

/// What its rows and tables add, however many copies of the code there are.
std::size_t cost_of_storage(const ir::Block& block);

/// What long chains of `case`, `else if` or `return` add, in code that still has its regions.
std::size_t cost_of_chains(const ir::Block& block);

/// With those of the library functions that it applies.
std::size_t loops_in(const ir::Block& block);

}  // namespace fragpu::compiler
