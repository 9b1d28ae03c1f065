// Limits on a kernel's own arrays and structs. Mesa's compiler (22.3) takes a time that grows with the
// square of their size, and crashes on the largest.
#pragma once

#include <cstddef>

#include "kernel/kernel.hpp"
#include "kernel/variant.hpp"

namespace fragpu::kernel {

// A vector or a matrix counts as one value.
inline constexpr std::size_t max_variable_values = 1024;
inline constexpr std::size_t max_constant_values = 4096;

/// Throws Errc::limit_exceeded at a variable that is too large with this variant's constants. It knows the
/// lengths that are integer arithmetic on literals and constants, with abs, min, max, clamp and the
/// divisions, and leaves any other to the driver.
void check_variable_sizes(const Kernel& kernel, const Variant& variant);

/// The same for a variant whose constants are stand-ins. It throws only for a variable that is too large
/// without them, and returns false if they make one so.
bool stand_ins_fit(const Kernel& kernel, const Variant& variant);

}  // namespace fragpu::kernel
