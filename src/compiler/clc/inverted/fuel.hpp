#pragma once

#include <cstdint>
#include <unordered_set>

#include "compiler/ir/ir.hpp"

namespace fragpu::compiler::clc::inverted {

/// Gives an element so many turns for the loops with these labels, among which are all the loops inside
/// them. If it spends them it runs no more loops, and fails a check. Needs remove_jumps().
ir::Function with_fuel(const ir::Function& code, const std::unordered_set<const ir::Variable*>& labels,
                       std::uint32_t fuel);

}  // namespace fragpu::compiler::clc::inverted
