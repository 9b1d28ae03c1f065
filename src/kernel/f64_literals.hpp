#pragma once

#include <span>

#include "kernel/code.hpp"
#include "kernel/parameters.hpp"

namespace fragpu::kernel {

/// Replaces each `to_f64` of a literal, with or without a sign, by the bits of the value that is written.
/// That makes it a constant expression, and hides a literal such as `0.1lf` from a driver that has no
/// doubles.
Code with_f64_literals(const Code& code, std::span<const Parameter> parameters);

}  // namespace fragpu::kernel
