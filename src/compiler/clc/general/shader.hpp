#pragma once

#include <cstddef>
#include <vector>

#include "compiler/clc/general/resumable.hpp"
#include "compiler/glsl/style.hpp"
#include "support/shader_text.hpp"

namespace fragpu::compiler::clc::general {

/// The bindings have an input for each of the variant's textures, and a uvec4 for each four `uniforms`.
struct PassShader : ShaderText {
    std::vector<std::size_t> uniforms;  ///< The numbers of those that the code uses.
};

/// Only if it `has_canary` can its Status say that a loop was cut.
PassShader write_shader(const Resumable& pass, const Variant& variant, bool has_canary, const Target& target,
                        const Style& style);

}  // namespace fragpu::compiler::clc::general
