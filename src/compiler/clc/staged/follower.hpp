// Follows a kernel for all the items of a group at once, to find what each read of local memory gives.
#pragma once

#include <cstddef>
#include <unordered_map>
#include <unordered_set>

#include "compiler/clc/staged/tiles.hpp"

namespace fragpu::compiler::clc::staged {

/// Each is about instructions of the code that was followed.
struct Findings {
    /// For each read of local memory that an item may reach.
    std::unordered_map<ir::Value, Recomputation> reads{};

    /// The loads of global memory whose values may go into local memory.
    std::unordered_set<ir::Value> staged_loads{};

    /// The branches that have a barrier and a condition that could differ in a group. It is a
    /// premise that the condition always has this value.
    std::unordered_map<ir::Value, bool> settled_branches{};

    /// The loops whose last turns the terms may name, in the order of those names.
    ir::Values counted_loops{};
};

/// `code` is the entry's, with constants for the assumed arguments. Throws Declined or ArgumentsWanted.
Findings follow(const Entry& entry, const ir::Function& code, const Assumptions& assumed, Terms& terms);

/// As a sum of the group's first and the local id.
ir::Value global_id(Terms& terms, const Assumptions& assumed, std::size_t axis);

/// Of a constant or an argument of the code.
ir::Value term_of_input(Terms& terms, const Assumptions& assumed, ir::Value input);

inline bool is_local_access(const Entry& entry, const ir::Instruction& each) {
    return (each.op == ir::Op::memory_load || each.op == ir::Op::memory_store) &&
           entry.objects[Access::of(each).object].space == Space::local;
}

}  // namespace fragpu::compiler::clc::staged
