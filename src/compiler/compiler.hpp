// From a kernel's text to a shader's, in pure functions:
//
//     read_kernel(parameters, source) -> Kernel       once for a program
//     parse(kernel, constants)        -> Module       once for each set of const arguments
//     prepare(module, large)          -> Plan
//     lower(plan, variant)            -> Lowered      once for each shader
#pragma once

#include <vector>

#include "compiler/kernel/module.hpp"
#include "compiler/variant.hpp"
#include "support/shader_text.hpp"

namespace fragpu::compiler {

/// `is_large` has an entry for each parameter and one for the result; see most_that_is_small. Without it, all
/// are.
Plan prepare(const Module& module, const Target& target, const std::vector<bool>& is_large = {});

struct Lowered : ShaderText {
    Variant variant;  ///< With the schedule that was chosen.
};

/// The bindings have an input for each array. They have a value for each other parameter that is not const,
/// or for each component of one that holds doubles.
Lowered lower(const Plan& plan, const Variant& variant, const Target& target);

}  // namespace fragpu::compiler
