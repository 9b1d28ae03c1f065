#pragma once

#include <cstddef>
#include <vector>

#include "compiler/clc/direct/variant.hpp"
#include "compiler/glsl/style.hpp"
#include "support/shader_text.hpp"

namespace fragpu::compiler::clc::direct {

/// Its first value is the global size, and the others are `uvec4`s. Its bindings are the buffers among its
/// memories, and then the record of its fault if it has one.
struct GridShader : ShaderText {
    /// What each word of those values is: an argument of the entry, or a Setting after them.
    std::vector<std::size_t> words{};
};

/// A buffer that it only reads is an image, if it is among the first `images`.
GridShader write_shader(const Entry& entry, const Outline& outline, const Variant& variant,
                        const Target& target, const Style& style, std::size_t images);

}  // namespace fragpu::compiler::clc::direct
