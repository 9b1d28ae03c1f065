#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "compiler/target.hpp"

namespace fragpu::compiler {

/// Declares a shader's uniforms. Under a workaround they are copies of uniforms with other names.
class Uniforms {
public:
    /// Plain uniforms.
    Uniforms() = default;

    /// As the target's workarounds want them, for a shader that draws the quad or a compute shader.
    Uniforms(const Target& target, bool compute);

    /// A line of GLSL. Inputs are few, so the uniforms that are used most should come first.
    std::string declare(std::string_view type, std::string_view name, bool worth_an_input = true);

    /// The vertex shader's declarations, and its `main`.
    std::string vertex_code() const;

    /// The `main` of a compute shader, which does its work in `fragpu_main`.
    std::string compute_main() const;

private:
    enum class Passing {
        direct,
        as_inputs,  ///< As many as can be are flat inputs, which the vertex shader copies.
        hidden,     ///< They are global variables, which `main` sets.
    };

    struct Copy {
        std::string type, name;
    };

    Passing passing_ = Passing::direct;
    std::vector<Copy> copies_;
};

}  // namespace fragpu::compiler
