// The built-ins that the library cannot declare, because their arguments have no one type.
#pragma once

#include <optional>

#include "compiler/kernel/operand.hpp"

namespace fragpu::compiler {

/// `array(indices...)`.
Operand read_element(Context& context, const Operand& array, Operands indices);

/// `printf(strings, arguments...)`.
Operand print(Context& context, TokenSpan strings, Operands arguments);

/// Nothing if the name is not an intrinsic's, or is left to the library for these arguments.
std::optional<Operand> call_intrinsic(Context& context, const Token& name, Operands& arguments);

}  // namespace fragpu::compiler
