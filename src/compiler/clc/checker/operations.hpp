// The operators of OpenCL C. Each checks its operands, converts them, and folds constants. `offset` is the
// operator's.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "compiler/clc/checker/context.hpp"

namespace fragpu::compiler::clc::checker {

struct BinarySymbol {
    std::string_view text;
    Operator op;
    int precedence;  ///< From 1, for `||`.
};

std::optional<BinarySymbol> binary_symbol(std::string_view text);

/// Operator::add stands for the unary `+`.
Operand unary_operation(Context& context, Operator op, Operand operand, std::size_t offset);
Operand binary_operation(Context& context, Operator op, Operand left, Operand right, std::size_t offset);
Operand choose(Context& context, Operand condition, Operand yes, Operand no, std::size_t offset);
Operand sequence(Context& context, Operand first, Operand second, std::size_t offset);

/// `place = value`, or with an operator `place += value` and the like.
Operand assign(Context& context, std::optional<Operator> op, Operand place, Operand value,
               std::size_t offset);

/// `++` or `--`, as `op` adds or subtracts.
Operand step_by_one(Context& context, Operator op, Operand place, bool is_postfix, std::size_t offset);

/// `(type)(parts...)`
Operand vector_literal(Context& context, const Type& type, std::vector<Operand> parts, std::size_t offset);

}  // namespace fragpu::compiler::clc::checker
