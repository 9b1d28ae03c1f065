#pragma once

#include <span>

#include "compiler/glsl/style.hpp"
#include "compiler/variant.hpp"
#include "support/shader_text.hpp"

namespace fragpu::compiler {

/// The whole shader round the code of a schedule.
ShaderText write_shader(const ir::Function& texel, std::span<const Parameter> inputs, const Variant& variant,
                        const Target& target, const Style& style);

}  // namespace fragpu::compiler
