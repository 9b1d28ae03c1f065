#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/shader_cache.hpp"
#include "kernel/kernel.hpp"
#include "kernel/variant.hpp"

namespace fragpu::detail {

/// A kernel, and the shaders of the variants that it has run as.
class CompiledKernel {
public:
    CompiledKernel(ShaderCache& cache, kernel::Kernel analysed)
        : cache_(cache), kernel_(std::move(analysed)) {}

    const kernel::Kernel& kernel() const { return kernel_; }

    /// Compiles the variant if need be. Throws Errc::compile_failed with the user's line.
    std::shared_ptr<Shader> shader(const kernel::Variant& variant);

    /// Compiles a variant that has stand-ins for its constants, and throws only for a mistake that other
    /// values would not cure.
    void check(const kernel::Variant& variant);

    /// The text of the variant that was used last.
    std::string glsl() const;

private:
    struct Known {
        kernel::Variant variant;
        std::weak_ptr<Shader> shader;  // The cache may drop it.
    };

    ShaderCache::Built build(const kernel::Variant& variant);

    /// Throws for a variant that the driver refused with `log`, unless that could be its constants' fault.
    void explain(const kernel::Variant& variant, const std::string& log, bool has_stand_ins) const;

    ShaderCache& cache_;
    kernel::Kernel kernel_;
    std::vector<Known> known_;  // The latest first. Spares a run from generating text.
};

}  // namespace fragpu::detail
