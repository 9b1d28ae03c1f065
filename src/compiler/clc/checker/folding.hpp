// Operations on constant scalars. The checker folds each as it builds it, so a constant expression is just
// one that has become a number.
#pragma once

#include <cstdint>
#include <optional>

#include "compiler/clc/checker/context.hpp"

namespace fragpu::compiler::clc::checker {

/// The bits of a result, as in an IR constant, if it is defined.
using Folded = std::optional<std::uint64_t>;

/// Any but the logical operators. A unary one ignores `b`.
Folded fold_operator(Operator op, ir::Type type, std::uint64_t a, std::uint64_t b = 0);

Folded fold_conversion(ir::Type to, ir::Type from, std::uint64_t bits);

/// The address that a pointer such as `&((T*)0)->member` holds, by which C programs find offsets.
Folded fold_address(const Expression& pointer);

/// Whether it can be the initial value of a variable in constant memory.
bool is_known_at_build(const Expression& value);

}  // namespace fragpu::compiler::clc::checker
