#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include <fragpu/element.hpp>
#include <fragpu/shape.hpp>

#include "kernel/kernel.hpp"
#include "support/texel.hpp"

namespace fragpu::kernel {

/// How a kernel is run.
struct Method {
    bool compute = false;  ///< As a compute shader, not a fragment shader.
    bool canary = false;   ///< One more target says where the driver cut a loop short.
    bool phases = false;   ///< Each element has the driver's whole loop budget, at the cost of many draws.

    bool operator==(const Method&) const = default;
};

/// The facts about a run that are compiled into its shader. Lengths are not among them, so a program
/// has few variants however many sizes it meets.
struct Variant : Method {
    struct Argument {
        std::string constant;  ///< The GLSL value of a constant.
        bool layered = false;  ///< An array is stored in an array texture.
        bool matches = false;  ///< An array with near reads has the result's extents.

        bool operator==(const Argument&) const = default;
    };

    struct Target {
        std::size_t result;
        ElementType type;

        bool operator==(const Target&) const = default;
    };

    std::vector<Argument> arguments;  ///< One for each parameter.
    std::vector<Target> targets;      ///< What this pass writes. All have as many elements a texel.
    /// The result's strides modulo 4, for the axes along which near reads move.
    std::array<int, Shape::max_rank> stride_residues{};
    /// The kernel has several indices, and the elements of a texel differ only in the last.
    bool whole_rows = false;
    /// Each fragment or invocation computes one element.
    bool one_lane = false;

    int lanes() const { return lanes_of(targets[0].type); }
    /// How many compute invocations share a texel.
    int sharers() const { return compute && one_lane ? lanes() : 1; }

    bool operator==(const Variant&) const = default;
};

/// Whether near reads of an array of this shape fall at a fixed distance from the result's elements.
bool matches_result(const Kernel& kernel, const Shape& array, const Shape& result);

/// A variant with nothing known of its arguments, and no targets.
Variant base_variant(const Kernel& kernel, const Method& method, const Shape& result);

/// A GLSL constant expression with exactly these components, which the type can hold.
std::string constant_text(const Parameter& parameter, std::span<const double> components);

/// The variant that a first run most likely needs, with a stand-in for each constant.
Variant likely_variant(const Kernel& kernel, const Method& method, std::size_t max_targets);

}  // namespace fragpu::kernel
