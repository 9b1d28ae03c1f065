#pragma once

#include <string>

#include "compiler/glsl/printer.hpp"
#include "compiler/kernel/library.hpp"
#include "compiler/passes/passes.hpp"

namespace fragpu::algorithms {

/// Writes the functions of one step that come from the compiler, so that they have a kernel's arithmetic.
class FunctionWriter {
public:
    explicit FunctionWriter(compiler::Libraries& libraries)
        : library_(libraries.choose(false)), printer_(libraries.target(), style_for(libraries.target())) {}

    compiler::Library& library() const { return library_; }

    /// Its definition, under its own name. It has one result, and no effect.
    std::string write(const compiler::ir::Function& function) {
        return printer_.print(compiler::prepare_routine(function), function.name);
    }

    /// What must come before the definitions.
    const std::string& support() const { return printer_.support(); }

private:
    compiler::Library& library_;
    compiler::Printer printer_;
};

}  // namespace fragpu::algorithms
