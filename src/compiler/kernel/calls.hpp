#pragma once

#include <optional>

#include "compiler/kernel/operand.hpp"
#include "compiler/kernel/overload.hpp"

namespace fragpu::compiler {

/// Whether any of the overloads takes these arguments.
bool is_callable(const Overloads& overloads, const Operands& arguments);

/// Calls the overload that suits the arguments best. They have been read, and keep their places.
/// A built-in function of scalars takes vectors too, a component at a time.
Operand call(Context& context, const Overloads& overloads, const Token& name, Operands arguments);

/// Calls a user's function with its scalars.
ir::Values call_function(ir::Builder& builder, const Overload& overload, const ir::Values& arguments);

}  // namespace fragpu::compiler
