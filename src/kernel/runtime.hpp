// The start of every shader: its version, and the files of shaders/runtime/ that it builds on.
#pragma once

#include <string>

#include "kernel/dialect.hpp"
#include "kernel/listing.hpp"
#include "kernel/uniforms.hpp"
#include "kernel/variant.hpp"

namespace fragpu::kernel {

/// The sources of one GL program.
struct Shaders {
    std::string vertex;  ///< It follows from the fragment shader. Empty beside a compute shader.
    Listing main;        ///< The fragment or compute shader.
};

/// The version, extensions and precisions.
std::string preamble(const Dialect& dialect, bool compute = false);

void write_runtime(Listing& listing, const Dialect& dialect, const Variant& variant, Uniforms& uniforms);

/// The part of the runtime that fetches texels, for a shader that has no texel of its own.
std::string fetching_code(const Dialect& dialect);

/// The vertex shader that draws the full-screen quad.
std::string vertex_shader(const Dialect& dialect, const Uniforms& uniforms);

/// One that passes nothing on, for any fragment shader.
std::string plain_vertex_shader(const Dialect& dialect);

}  // namespace fragpu::kernel
