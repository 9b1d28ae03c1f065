#pragma once

#include "kernel/kernel.hpp"
#include "kernel/listing.hpp"
#include "kernel/runtime.hpp"
#include "kernel/variant.hpp"

namespace fragpu::kernel {

/// The shaders for one pass of a kernel. Throws Errc::limit_exceeded if a variable is too large.
Shaders generate(const Kernel& kernel, const Variant& variant,
                 Listing::Style style = Listing::Style::readable);

}  // namespace fragpu::kernel
