// The shaders that copy between an array and a host's own texture.
#pragma once

#include <fragpu/element.hpp>

#include "kernel/runtime.hpp"

namespace fragpu::kernel {

// `pixel` is how a shader sees the texture: ElementType::float32, int32 or uint32. The array has that
// kind of channel too, or holds bytes, which a float pixel sees as 0 to 1.

Shaders copy_to_texture_shaders(const Dialect& dialect, ElementType array, bool layered, ElementType pixel);
Shaders copy_from_texture_shaders(const Dialect& dialect, ElementType array, ElementType pixel);

}  // namespace fragpu::kernel
