#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include <fragpu/element.hpp>

#include "kernel/code.hpp"

namespace fragpu::kernel {

struct Result {
    std::string name;       ///< Empty for a returned value.
    std::string type_name;  ///< In GLSL.
    ElementType usual_type = ElementType::float32;
};

/// What a kernel's `gpu` function takes and gives.
struct Signature {
    std::size_t offset = 0;            ///< Of the name `gpu`.
    std::vector<std::string> indices;  ///< Their names. A single index is flat.
    std::vector<Result> results;

    bool returns_value() const { return results[0].name.empty(); }
};

Signature read_signature(const Code& code);

}  // namespace fragpu::kernel
