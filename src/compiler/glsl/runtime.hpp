// The text that every shader has, whether the compiler made it or it was written by hand.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include <fragpu/element.hpp>

#include "compiler/glsl/uniforms.hpp"

namespace fragpu::compiler {

/// `#version`, the precisions, and the macros through which shaders/runtime follows the workarounds.
std::string preamble(const Target& target, bool compute = false);

/// For a shader that computes a texel: the uniforms that submit() sets, and the functions that find the texel
/// and fetch others. In a compute shader, `sharers` invocations share a texel.
std::string texel_runtime(Uniforms& uniforms, bool compute, int sharers = 1);

/// Draws the quad, and passes on the uniforms that are inputs.
std::string vertex_shader(const Target& target, const Uniforms& uniforms);

/// "vec4", "ivec4" or "uvec4".
std::string_view texel_type(ElementType type);

/// As a `layout` qualifier spells it, such as "rgba32f".
std::string_view format_name(ElementType type);

std::string sampler_type(ElementType type, bool layered);

// The declarations of a target.
std::string fragment_output(ElementType type, std::size_t target, std::string_view name);
std::string image_output(ElementType type, std::size_t target, std::string_view name, bool layered = false);

}  // namespace fragpu::compiler
