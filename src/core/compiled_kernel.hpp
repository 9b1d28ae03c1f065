#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "compiler/compiler.hpp"
#include "core/shader_cache.hpp"

namespace fragpu::detail {

/// What a run's arguments settle about a kernel's code.
struct Facts {
    compiler::Constants constants{};  ///< Empty if it has no const parameters.
    std::vector<bool> is_large{};     ///< Empty if it has no loops, where it would gain little.
};

/// A kernel as it is for some facts, and the shaders of the variants that it has run as.
class Specialisation {
public:
    Specialisation(std::shared_ptr<const compiler::Module> module, const compiler::Target& target,
                   Facts facts);

    const compiler::Plan& plan() const { return plan_; }
    bool is_for(const Facts& facts) const;

    struct Compiled {
        std::shared_ptr<Shader> shader;
        const compiler::Variant& variant;  ///< With its schedule. It lasts until the next call.
    };

    /// Has the driver compile the variant if need be.
    Compiled compile(ShaderCache& cache, const compiler::Variant& variant);

    /// The variant that was used last.
    const compiler::Variant* latest() const { return known_.empty() ? nullptr : &known_.front().variant; }

private:
    struct Known {
        compiler::Variant variant, scheduled;
        std::weak_ptr<Shader> shader;  // The cache may drop it.
    };

    std::shared_ptr<const compiler::Module> module_;
    compiler::Target target_;
    Facts facts_;
    compiler::Plan plan_;
    std::vector<Known> known_;  // The latest first. Spares a run from generating text.
};

/// A kernel that has been checked, and the specialisations that it has run as lately.
class CompiledKernel {
public:
    /// Throws for every mistake that the values of its const parameters could not cure.
    CompiledKernel(compiler::Libraries& libraries, compiler::Kernel kernel);

    const compiler::Kernel& kernel() const { return *kernel_; }

    /// Its indices and results are those of every specialisation.
    const compiler::Module& checked() const { return *checked_; }

    /// Throws for a mistake that these constants bring out.
    const std::shared_ptr<Specialisation>& specialise(Facts facts);

    /// The specialisation that was used last, or before any a likely one.
    const Specialisation& latest();

private:
    compiler::Libraries& libraries_;
    std::shared_ptr<const compiler::Kernel> kernel_;
    std::shared_ptr<const compiler::Module> checked_;
    std::vector<std::shared_ptr<Specialisation>> known_;  // The latest first.
};

}  // namespace fragpu::detail
