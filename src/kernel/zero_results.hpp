#pragma once

#include <cstddef>
#include <map>
#include <string>

#include "kernel/code.hpp"

namespace fragpu::kernel {

/// The GLSL statements that make each function's `out` parameters start at zero, and have it return zero at
/// its end, by the token that they go before. Compilers assume that a path with no value is never taken, and
/// drop the test that leads to it. Arrays and the kernel's own structs are left as GLSL has them.
std::map<std::size_t, std::string> zero_results(const Code& code);

}  // namespace fragpu::kernel
