// The numbers that take two scalars: int64 and uint64, as `low` and `high`, and complex and dcomplex, as `re`
// and `im`. Each is a built-in struct whose operators are in the library, so no pass knows of them.
#pragma once

#include <optional>
#include <string_view>

#include "compiler/kernel/operand.hpp"

namespace fragpu::compiler {

/// Of an implicit conversion in which either type is a pair. It costs more than any between scalars.
std::optional<int> pair_conversion_cost(const Type& from, const Type& to);

/// Converts as a constructor does, where either type is a pair and the other a pair or a scalar.
Operand converted_pair(Context& context, Operand operand, const Type& to);

/// An operator with one or two operands, of which one is a pair. Not `==` or `!=`, which any struct has.
Operand apply_to_pairs(Context& context, std::string_view op, std::size_t offset, Operands operands);

/// The nearest int to a 64-bit integer, so that an index outside an array stays outside.
Operand as_index(Context& context, Operand index);

/// A number with a suffix such as `L` or `ul`, if it is one.
std::optional<Operand> pair_literal(Context& context, const Token& number);

}  // namespace fragpu::compiler
