// A schedule says which elements one fragment or invocation computes, and how they share loops and fetches.
// All schedules of a kernel do the same operations in the same order for each element. Unrolling can change
// which are fused or worked out as constants.
#pragma once

#include <span>

#include "compiler/target.hpp"
#include "compiler/variant.hpp"

namespace fragpu::compiler {

struct Schedule {
    Variant variant;    ///< With its tile.
    ir::Function code;  ///< The body of its shader.
};

/// Fills in the plan's has_schedules, measures and row_length.
void find_schedules(Plan& plan, const Target& target);

/// Builds the few schedules that the variant has room for, and returns the one that looks quickest.
Schedule choose_schedule(const Plan& plan, const Variant& variant, const Target& target,
                         std::span<const Parameter> inputs);

/// The cost up to which a branch is flattened. SwiftShader wants none at all in a loop.
inline std::size_t flattening(const Target& target, std::size_t usual) {
    return target.flat_choices ? SIZE_MAX : usual;
}

}  // namespace fragpu::compiler
