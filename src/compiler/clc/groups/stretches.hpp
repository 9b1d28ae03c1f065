// Cuts a kernel into what its group does once, and the *stretches* that each item runs by itself.
#pragma once

#include <unordered_set>
#include <vector>

#include "compiler/clc/groups/guards.hpp"

namespace fragpu::compiler::clc::groups {

struct Step;
using Steps = std::vector<Step>;

struct Step {
    ir::Value common = nullptr;   ///< An instruction that is run once, or null for a stretch.
    std::vector<Steps> blocks{};  ///< Of that instruction.
    ir::Block stretch{};
};

struct Stretches {
    Steps steps{};  ///< They have no barriers: a stretch is done for all the items before the next step.

    /// Cheap values that follow from the local ids and from what is common. They are in no step.
    std::unordered_set<ir::Value> recomputed{};

    /// What each item needs a copy of, since it outlives a stretch.
    std::unordered_set<ir::Value> kept_values{};
    std::unordered_set<const ir::Variable*> kept_variables{};
};

/// For an entry whose barriers are not doubtful, and whose items differ only by their local ids.
Stretches stretches_of(const Entry& entry, const Uniformity& uniformity, const GroupSizes& sizes);

/// Whether the code stores to global memory.
bool has_results(const Entry& entry, const ir::Block& code);

}  // namespace fragpu::compiler::clc::groups
