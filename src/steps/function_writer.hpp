#pragma once

#include <string>

#include "compiler/glsl/printer.hpp"
#include "compiler/kernel/library.hpp"
#include "compiler/kernel/lone_expression.hpp"

namespace fragpu::algorithms {

/// Writes the functions of one step that come from the compiler, so that they have a kernel's arithmetic.
class FunctionWriter {
public:
    explicit FunctionWriter(compiler::Libraries& libraries)
        : library_(libraries.choose(false)), printer_(libraries.target(), style_for(libraries.target())) {}

    /// Its definition, under its own name. Its parameters and its result are single scalars.
    std::string write(const compiler::LoneExpression& expression);

    /// The same for any elements, each as its bits; see shaders/algorithms/bits.glsl.
    std::string write_on_bits(const compiler::LoneExpression& expression);

    void need(std::string_view runtime_file) { printer_.need(runtime_file); }

    /// What must come before the definitions.
    const std::string& support() const { return printer_.support(); }

private:
    std::string print(const compiler::ir::Function& function);

    compiler::Library& library_;
    compiler::Printer printer_;
};

}  // namespace fragpu::algorithms
