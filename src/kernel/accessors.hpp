// The part of a shader that declares a kernel's parameters and reads its arrays.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "kernel/kernel.hpp"
#include "kernel/listing.hpp"
#include "kernel/uniforms.hpp"
#include "kernel/variant.hpp"

namespace fragpu::kernel {

void declare_parameters(Listing& listing, Uniforms& uniforms, const Kernel& kernel, const Variant& variant);

/// Whether `main` must fetch a near read's value before each element.
bool is_prefetched(const Kernel& kernel, const Variant& variant, const NearRead& read);

/// The GLSL type of a texel: "vec4", "ivec4" or "uvec4".
std::string_view texel_type(ElementType type);

std::string sampler_type(ElementType type, bool layered);

/// As a layout qualifier spells it: "rgba32f".
std::string_view format_name(ElementType type);

// The declarations of what a fragment shader and a compute shader write to.
std::string fragment_output(ElementType type, std::size_t target, std::string_view name);
std::string image_output(ElementType type, std::size_t target, std::string_view name, bool layered);

/// An expression for one element of a fetched texel. An f64 is left as its words.
std::string unpack(const Parameter& array, std::string_view texel, std::string_view lane);

/// The component of an `ivec4` of indices or extents that stands for an axis.
inline char axis_component(std::size_t axis) { return "xyzw"[axis]; }

}  // namespace fragpu::kernel
