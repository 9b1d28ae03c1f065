#pragma once

#include <span>

#include "kernel/code.hpp"
#include "kernel/parameters.hpp"

namespace fragpu::kernel {

/// Throws at an operator or a constructor that is applied to an f64, and names the function to use. Drivers
/// refuse most of these in their own words, but would take `==` as a test of the bits, and only WebGL
/// refuses `?:`. This goes by declarations alone, and leaves the rest, such as members, to the driver.
void refuse_f64_misuse(const Code& code, std::span<const Parameter> parameters);

}  // namespace fragpu::kernel
