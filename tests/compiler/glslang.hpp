// Khronos's reference compiler, which is stricter than drivers are.
#pragma once

#include <string>
#include <vector>

namespace fragpu::compiler {

struct Shader {
    std::string text;
    std::string stage = "frag";
};

/// The errors of each shader, or "" for one that is valid. One process reads them all.
std::vector<std::string> glslang_errors(const std::vector<Shader>& shaders);

}  // namespace fragpu::compiler
