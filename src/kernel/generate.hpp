#pragma once

#include "kernel/kernel.hpp"
#include "kernel/listing.hpp"
#include "kernel/runtime.hpp"
#include "kernel/variant.hpp"

namespace fragpu::kernel {

/// The shaders for one pass of a kernel. No driver should see them before check_variable_sizes().
Shaders generate(const Kernel& kernel, const Variant& variant,
                 Listing::Style style = Listing::Style::readable);

}  // namespace fragpu::kernel
