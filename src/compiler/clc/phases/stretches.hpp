// Cuts a course at its barriers, and finds what must be kept across each cut.
#pragma once

#include <cstddef>
#include <span>
#include <unordered_map>
#include <vector>

#include "compiler/clc/phases/foresight.hpp"

namespace fragpu::compiler::clc::phases {

/// Code that the items can run with no regard to each other. It refers to the course's.
struct Stretch {
    using Code = std::span<const ir::Instruction* const>;

    /// What comes before its last barrier. That stores nothing, so it need not be a launch of its own, if it
    /// reads memory as it was before the stretch.
    Code early{};
    Code rest{};
    ir::Values saved{};  ///< Its values that later ones load from memory.
};

struct Stretches {
    /// Throws Declined if a private array is used in two.
    explicit Stretches(const ir::Function& course);

    std::vector<Stretch> all{};
    Formulas formulas{};  ///< These are worked out again wherever they are needed.

    /// For each instruction that is in no branch or loop, the place of its stretch.
    std::unordered_map<ir::Value, std::size_t> homes{};

    /// The saved values are numbered from 0.
    std::unordered_map<ir::Value, std::size_t> slots{};
};

}  // namespace fragpu::compiler::clc::phases
