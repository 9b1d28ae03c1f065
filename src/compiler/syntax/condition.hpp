#pragma once

#include "compiler/syntax/macros.hpp"
#include "compiler/syntax/token.hpp"

namespace fragpu::compiler {

/// What follows an `#if` or `#elif`, with its macros expanded and each `defined` answered.
Tokens expand_condition(const Source& source, Dialect dialect, TokenSpan condition, Macros& macros);

/// Whether it holds. As in GLSL ES, a name that is left is a mistake rather than 0: it is often a parameter,
/// which the preprocessor cannot see. C has `?:` and the comma too, and wraps at 64 bits.
bool evaluate_condition(const Source& source, Dialect dialect, const Token& directive, TokenSpan expanded);

}  // namespace fragpu::compiler
