#pragma once

#include <optional>

#include "compiler/kernel/operand.hpp"
#include "compiler/kernel/overload.hpp"

namespace fragpu::compiler {

/// Whether any of the overloads takes these arguments.
bool is_callable(const Overloads& overloads, const Operands& arguments);

/// A user's own function wins over a built-in, if it can take the arguments. Only one of GLSL's own wins
/// even then, where it takes them as they are and the user's needs a conversion.
bool prefers_built_in(std::string_view name, const Overloads& own, const Overloads& built_in,
                      const Operands& arguments);

/// Calls the overload that suits the arguments best. They have been read, and keep their places.
/// A built-in function of scalars takes vectors too, a component at a time.
Operand call(Context& context, const Overloads& overloads, const Token& name, Operands arguments);

/// Calls a user's function with its scalars.
ir::Values call_function(ir::Builder& builder, const Overload& overload, const ir::Values& arguments);

}  // namespace fragpu::compiler
