// What code costs a driver to compile, and to run, in units of one plain operation.
#pragma once

#include <cstddef>

#include "compiler/ir/ir.hpp"

namespace fragpu::compiler {

/// Without its blocks, but with the library function that it applies.
std::size_t own_cost(const ir::Instruction& instruction);

std::size_t cost_of(const ir::Block& block);

/// A guess at how long the code runs, for comparing two forms of one kernel. It takes each side of a branch
/// to run for that share of the elements, and each of the user's loops for so many turns.
double time_of(const ir::Block& block, double share_of_branches, double turns);

/// What its rows and tables add, however many copies of the code there are.
std::size_t cost_of_storage(const ir::Block& block);

/// What long chains of `case`, `else if` or `return` add, in code that still has its regions.
std::size_t cost_of_chains(const ir::Block& block);

/// With those of the library functions that it applies.
std::size_t loops_in(const ir::Block& block);

}  // namespace fragpu::compiler
