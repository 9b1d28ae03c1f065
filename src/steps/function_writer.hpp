#pragma once

#include <string>

#include "compiler/glsl/printer.hpp"
#include "compiler/kernel/library.hpp"
#include "compiler/passes/passes.hpp"

namespace fragpu::algorithms {

/// Writes the functions of one step that come from the compiler, so that they have a kernel's arithmetic.
class FunctionWriter {
public:
    FunctionWriter(compiler::Libraries& libraries, bool compute)
        : library_(libraries.choose(false)),
          style_(style_for(libraries.target(), compute)),
          printer_(libraries.target(), style_) {}

    compiler::Library& library() const { return library_; }

    /// Its definition, under its own name. It has one result, and no effect.
    std::string write(const compiler::ir::Function& function) {
        has_written_ = true;
        return printer_.print(compiler::prepare_routine(function), function.name);
    }

    /// What must come before the definitions.
    const std::string& support() const { return printer_.support(); }

    /// Whether the functions rely on the shader's outputs being `invariant`.
    bool needs_invariance() const { return has_written_ && style_.order == compiler::FloatOrder::invariant; }

private:
    compiler::Library& library_;
    compiler::Style style_;
    compiler::Printer printer_;
    bool has_written_ = false;
};

}  // namespace fragpu::algorithms
