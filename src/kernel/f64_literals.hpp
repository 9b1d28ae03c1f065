#pragma once

#include <span>

#include "kernel/code.hpp"
#include "kernel/parameters.hpp"

namespace fragpu::kernel {

/// Replaces each `to_f64` of a literal, with or without a sign, by its bits. That makes it a constant
/// expression, and hides a literal such as `0.1lf` from a driver that has no doubles.
Code with_f64_literals(Code code, std::span<const Parameter> parameters);

}  // namespace fragpu::kernel
