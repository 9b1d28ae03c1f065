#pragma once

#include <span>

#include "kernel/code.hpp"
#include "kernel/parameters.hpp"

namespace fragpu::kernel {

/// Throws at a read of an array, or another call, that is assigned to, and at a read that is given to an
/// `out` parameter of any overload. Mesa would take these, and write to a temporary.
void refuse_lost_writes(const Code& code, std::span<const Parameter> parameters);

}  // namespace fragpu::kernel
