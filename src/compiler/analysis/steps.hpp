#pragma once

#include <cstdint>
#include <unordered_map>

#include "compiler/ir/ir.hpp"

namespace fragpu::compiler {

/// The variables to which each turn of a loop adds a constant, with that constant. The loop has been through
/// propagate(), and this is its body.
std::unordered_map<const ir::Variable*, std::int64_t> steps_in(const ir::Block& body);

}  // namespace fragpu::compiler
