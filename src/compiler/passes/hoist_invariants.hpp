#pragma once

#include <unordered_set>

#include "compiler/ir/ir.hpp"

namespace fragpu::compiler {

/// Gives those instructions of a loop's body, at any depth, that may move.
using ChooseMovable = std::unordered_set<ir::Value> (*)(const ir::Block& body);

/// Moves before each loop those of the chosen instructions that are the same in all its turns.
ir::Function hoist_invariants(const ir::Function& function, ChooseMovable choose);

}  // namespace fragpu::compiler
