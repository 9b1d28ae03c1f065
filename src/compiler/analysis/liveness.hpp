#pragma once

#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "compiler/ir/ir.hpp"

namespace fragpu::compiler {

/// Where the value of a single cell may still be loaded. For code that has been through remove_jumps().
struct Liveness {
    using Cells = std::unordered_set<const ir::Variable*>;

    Cells at_start;
    /// For each loop and branch, the cells that an element needs if it waits while others run some of that
    /// code.
    std::unordered_map<const ir::Instruction*, Cells> across;
};

Liveness liveness_in(const ir::Function& function);

/// The variables that some code changes, rows too, each once and in order.
std::vector<ir::VariableRef> variables_stored_in(const ir::Block& block);

/// Only the single cells.
std::vector<ir::VariableRef> cells_stored_in(const ir::Block& block);

}  // namespace fragpu::compiler
