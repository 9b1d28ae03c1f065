// Variables, and the parts of values: what can be read, assigned, subscripted and swizzled.
#pragma once

#include <string>

#include "compiler/kernel/operand.hpp"

namespace fragpu::compiler {

/// Its cells are yet to be set.
Operand new_variable(Context& context, const Type& type, const std::string& name);

/// The same constants, where a computed index can read them.
Operand as_table(Context& context, const Operand& constants, const std::string& name);

/// Loads the operand now, if it is a place that has not been read.
void read(Context& context, Operand& operand);

/// Reads it, and throws if it is no value.
const ir::Values& scalars_of(Context& context, Operand& operand);

/// Throws if the target is read-only.
void require_writable(const Context& context, const Operand& target);

void assign(Context& context, const Operand& target, const ir::Values& scalars);

/// Sets a new variable to zero.
void clear(Context& context, const Operand& variable);

/// `whole.name`, of a struct or a vector.
Operand member_of(Context& context, Operand whole, const Token& name);

/// `whole[index]`. Outside the whole, a read gives zero and a write does nothing; but an index that is
/// a constant expression must be inside it.
Operand subscript(Context& context, Operand whole, Operand index, bool names_no_variable);

}  // namespace fragpu::compiler
