#pragma once

#include "compiler/ir/ir.hpp"

namespace fragpu::compiler::ir {

/// Checks the rules at the top of ir.hpp, and the types of operands. A function that breaks one is a bug in
/// fragpu, and Errc::compile_failed says so.
void validate(const Function& function);

}  // namespace fragpu::compiler::ir
