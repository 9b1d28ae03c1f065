#pragma once

#include <span>

#include "kernel/code.hpp"
#include "kernel/parameters.hpp"

namespace fragpu::kernel {

/// Throws at an operator or a conversion that is plainly applied to an f64, and names the function to use.
/// This goes by declarations alone, and leaves the rest, such as members, to the driver: see f64_guards.hpp.
void refuse_f64_misuse(const Code& code, std::span<const Parameter> parameters);

}  // namespace fragpu::kernel
