#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "kernel/code.hpp"
#include "kernel/parameters.hpp"

namespace fragpu::kernel {

struct F64Misuse {
    std::size_t offset = 0;  ///< In the kernel's source.
    std::string message;     ///< It names the function to use.
};

/// The operators and conversions that seem to be applied to an f64. This goes by names and not by scopes, so
/// it can err either way, and serves only to word an error that the driver has found.
std::vector<F64Misuse> guess_f64_misuses(const Code& code, std::span<const Parameter> parameters);

}  // namespace fragpu::kernel
