#pragma once

#include <string>

#include "kernel/kernel.hpp"
#include "kernel/listing.hpp"
#include "kernel/variant.hpp"

namespace fragpu::kernel {

struct Shaders {
    std::string vertex;  ///< It follows from the fragment shader.
    Listing fragment;
};

/// The shaders for one pass of a kernel.
Shaders generate(const Kernel& kernel, const Variant& variant,
                 Listing::Style style = Listing::Style::readable);

/// The first lines of any fragment shader: its version, extensions and precisions.
std::string fragment_preamble(const Dialect& dialect);

/// A vertex shader that draws the full-screen quad, and passes nothing on.
std::string plain_vertex_shader(const Dialect& dialect);

}  // namespace fragpu::kernel
