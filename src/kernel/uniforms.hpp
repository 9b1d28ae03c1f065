#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "kernel/dialect.hpp"
#include "kernel/listing.hpp"

namespace fragpu::kernel {

/// Declares a shader's uniforms. Under a workaround they are copies of uniforms with other names.
class Uniforms {
public:
    enum class Passing {
        direct,
        as_inputs,       ///< As many as can be are flat inputs, which the vertex shader copies.
        hidden,          ///< They are global variables, so that a kernel's own globals can start from them.
        hidden_by_main,  ///< The same for ES, whose globals start from constants alone.
    };

    explicit Uniforms(Passing passing = Passing::direct) : passing_(passing) {}

    /// As the dialect's workarounds want it, for a shader that draws the quad or a compute shader.
    Uniforms(const Dialect& dialect, bool compute);

    /// Inputs are few, so one that is seldom used is not `worth_an_input`.
    void declare(Listing& listing, std::string_view type, std::string_view name, bool worth_an_input = true);

    /// The vertex shader's declarations, and its `main`.
    std::string vertex_code() const;

    /// Ends a compute shader, which does its work in `fragpu_main`, with its `main`.
    void write_compute_main(Listing& listing) const;

private:
    struct Copy {
        std::string type, name;
    };

    Passing passing_;
    std::vector<Copy> copies_;
};

}  // namespace fragpu::kernel
