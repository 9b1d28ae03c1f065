#pragma once

#include "kernel/macros.hpp"
#include "kernel/token.hpp"

namespace fragpu::kernel {

/// Whether the condition after an `#if` or `#elif` holds. As in GLSL ES, a name that is not a macro
/// is a mistake rather than 0: it is often a parameter, which the preprocessor cannot see.
bool evaluate_condition(const Source& source, const Token& directive, TokenSpan condition, Macros& macros);

/// The value of integer literals joined by the operators that `#if` has, or nothing for any other tokens.
std::optional<int> evaluate_integer(TokenSpan expression);

}  // namespace fragpu::kernel
