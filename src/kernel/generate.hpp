#pragma once

#include <string>

#include "kernel/kernel.hpp"
#include "kernel/listing.hpp"
#include "kernel/variant.hpp"

namespace fragpu::kernel {

/// The fragment shader for one pass of a kernel.
Listing generate_fragment_shader(const Kernel& kernel, const Variant& variant,
                                 Listing::Style style = Listing::Style::readable);

/// The first lines of any fragment shader: its version, extensions and precisions.
std::string fragment_preamble(const Dialect& dialect);

/// The vertex shader that draws the full-screen quad.
std::string generate_vertex_shader(const Dialect& dialect);

}  // namespace fragpu::kernel
