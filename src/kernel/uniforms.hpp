#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "kernel/listing.hpp"

namespace fragpu::kernel {

/// Declares a fragment shader's uniforms. Under the uniforms_as_inputs workaround, as many as can be
/// are flat inputs instead, which the vertex shader copies from uniforms of its own.
class Uniforms {
public:
    explicit Uniforms(bool as_inputs) : as_inputs_(as_inputs) {}

    void declare(Listing& listing, std::string_view type, std::string_view name);

    /// The vertex shader's declarations, and its `main`.
    std::string vertex_code() const;

private:
    struct Input {
        std::string type, name;
    };

    bool as_inputs_;
    std::vector<Input> inputs_;
};

}  // namespace fragpu::kernel
