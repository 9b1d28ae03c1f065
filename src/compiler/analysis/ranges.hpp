#pragma once

#include "compiler/ir/ir.hpp"

namespace fragpu::compiler {

/// All the values of an integer type. Those of 64 bits do not fit a Range, and get the widest.
ir::Range whole_range(ir::Type type);

/// Of an operation on narrow integers, from the ranges of the first and the last that it works on.
ir::Range range_after(ir::Op op, ir::Type type, ir::Range a, ir::Range b);

/// Sets the range and the zero bits of an instruction that gives an integer, from those of its operands.
/// Nothing is learnt from the branches around it, so they hold wherever it is moved.
void work_out_range(ir::Instruction& instruction);

}  // namespace fragpu::compiler
