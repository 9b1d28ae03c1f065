// An f64 is a struct, so drivers refuse its arithmetic. This closes what GLSL does allow on a struct.
#pragma once

#include <cstddef>
#include <span>
#include <string_view>

#include "kernel/code.hpp"
#include "kernel/parameters.hpp"

namespace fragpu::kernel {

bool uses_f64(const Code& code, std::span<const Parameter> parameters);

/// Throws at a constructor of f64, or a list in braces, which would set its bits.
void refuse_f64_from_bits(const Code& code);

/// Has the driver refuse `==`, `!=` and `?:` on structs and arrays: `==` would compare an f64's bits, and
/// WebGL has no such `?:`. Only the driver knows the types, so each operator that might have one gains a
/// guard,
///
///     a == b == (true || bool(b))        c && (true || bool(a)) ? a : b
///
/// which is never evaluated, and compiles only for a scalar, a vector or a matrix.
Code with_f64_guards(const Code& code);

/// If the token at `at` is a guard's own, what its failure means. Otherwise nothing.
std::string_view f64_guard_message(TokenSpan tokens, std::size_t at);

}  // namespace fragpu::kernel
