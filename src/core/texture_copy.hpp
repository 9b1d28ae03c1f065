// The shaders that copy between an array and a host's own texture.
#pragma once

#include <fragpu/element.hpp>

#include "compiler/target.hpp"
#include "support/shader_text.hpp"

namespace fragpu::detail {

// `pixel` is how a shader sees the texture: ElementType::float32, int32 or uint32. The array has that
// kind of channel too, or holds bytes, which a float pixel sees as 0 to 1.

ShaderText text_to_texture(const compiler::Target& target, ElementType array, bool layered,
                           ElementType pixel);
ShaderText text_from_texture(const compiler::Target& target, ElementType array, ElementType pixel);

}  // namespace fragpu::detail
