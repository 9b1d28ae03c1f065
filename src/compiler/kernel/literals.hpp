#pragma once

#include <optional>

#include "compiler/kernel/operand.hpp"

namespace fragpu::compiler {

Operand literal(Context& context, const Token& number);

/// M_PI, INT_MAX and C's other constants.
std::optional<Operand> named_constant(Context& context, const Token& name);

/// A literal with no suffix, of an int or a float. It has no scalars if that type cannot hold it.
Operand unsuffixed(Context& context, Scalar scalar, double value, std::size_t offset);

/// Throws for a literal that its type cannot hold.
[[noreturn]] void refuse_literal(const Context& context, const Operand& literal);

}  // namespace fragpu::compiler
