#pragma once

#include "kernel/kernel.hpp"
#include "kernel/listing.hpp"
#include "kernel/variant.hpp"

namespace fragpu::kernel {

/// Declares the outputs and writes `main`, which calls the kernel for each element of its texel.
/// It follows the user's code, so it uses no name that the user could have hidden.
void write_main(Listing& listing, const Kernel& kernel, const Variant& variant);

}  // namespace fragpu::kernel
