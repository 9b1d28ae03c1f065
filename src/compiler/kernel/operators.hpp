#pragma once

#include <string_view>
#include <vector>

#include "compiler/kernel/operand.hpp"

namespace fragpu::compiler {

/// `+`, `-`, `!` or `~`.
Operand unary(Context& context, const Token& op, Operand operand);

/// Any operator that always evaluates both sides. `left` has been read.
Operand binary(Context& context, std::string_view op, std::size_t offset, Operand left, Operand right);

/// Multiplies the numbers of two operands one by one, even if they are matrices.
Operand multiply_each(Context& context, Operand left, Operand right, std::size_t offset);

/// One side of a `?:`, with the code that must run to test it, and to get its value.
struct Alternative {
    ir::Block test;
    ir::Value condition;  ///< True for the last.
    ir::Block body{};
    Operand value{};
};

/// The value of the first alternative whose condition holds. The later ones do not run.
Operand choose(Context& context, std::vector<Alternative> alternatives, std::size_t offset);

}  // namespace fragpu::compiler
