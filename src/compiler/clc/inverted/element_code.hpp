#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include <fragpu/shape.hpp>

#include "compiler/clc/inverted/inputs.hpp"
#include "compiler/clc/inverted/sites.hpp"
#include "compiler/kernel/module.hpp"
#include "compiler/target.hpp"

namespace fragpu::compiler::clc::inverted {

/// A sweep as a kernel, with a result for each of its clusters.
struct ElementCode {
    ir::Function function{};
    std::vector<Input> inputs{};
    std::vector<ElementType> results{};
    Shape shape{};  ///< Of the results, with an axis for each index.

    /// For each input, and then for the results; see prepare().
    std::vector<bool> is_large{};

    /// The most turns that one element's loops take in all, if the host can tell.
    std::optional<std::int64_t> most_turns{};

    /// It is an alarm for code with loops that may be too long for a draw, which have fuel.
    Reporting reporting = Reporting::sites;

    /// The places of the inputs that decide whether an alarm is raised.
    std::vector<std::size_t> behind_alarm{};

    /// The module that computes it. That refers to the library, and owns the rest.
    std::shared_ptr<const Module> module(Library& library, Math math, bool says_precise) const;

    /// Is equal only for code that can share its shaders, and is of the same outline.
    std::vector<std::uint64_t> key() const;
};

/// Of the sweep at `place`. Throws Declined if its elements would repeat too much of each other's work.
/// `wanted` is for code that may fail. Code that `is_interior` is right only for Inversion::interior().
ElementCode element_code(Inversion& inversion, std::size_t place, const Target& target, Reporting wanted,
                         bool is_interior = false);

}  // namespace fragpu::compiler::clc::inverted
