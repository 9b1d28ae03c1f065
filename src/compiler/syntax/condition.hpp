#pragma once

#include "compiler/syntax/macros.hpp"
#include "compiler/syntax/token.hpp"

namespace fragpu::compiler {

/// Whether the condition after an `#if` or `#elif` holds. As in GLSL ES, a name that is not a macro
/// is a mistake rather than 0: it is often a parameter, which the preprocessor cannot see.
bool evaluate_condition(const Source& source, const Token& directive, TokenSpan condition, Macros& macros);

}  // namespace fragpu::compiler
