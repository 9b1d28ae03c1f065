#pragma once

#include <cstddef>
#include <string>

#include "compiler/clc/checker/context.hpp"
#include "compiler/syntax/token.hpp"

namespace fragpu::compiler::clc::checker {

/// `plain_real` is the type of a real number that has no suffix.
Operand number_literal(Context& context, const Token& token, ir::Type plain_real);

Operand character_literal(Context& context, const Token& token);

/// An array of chars in constant memory.
Operand string_literal(Context& context, std::string text, std::size_t offset);

}  // namespace fragpu::compiler::clc::checker
