#pragma once

#include "compiler/ir/ir.hpp"

namespace fragpu::compiler {

/// Puts calls of a large function that need nothing from each other in a loop. A driver inlines every call,
/// so it then has far less to compile, and the code runs somewhat slower.
ir::Function roll_calls(const ir::Function& function);

}  // namespace fragpu::compiler
