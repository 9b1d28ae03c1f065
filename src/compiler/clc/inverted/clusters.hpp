#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "compiler/clc/inverted/lattice.hpp"

namespace fragpu::compiler::clc::inverted {

/// Stores that an item makes side by side, or on top of each other, such as the words of a vector.
struct Cluster {
    std::size_t array = 0;
    Form place{};  ///< Of their first byte.
    std::int64_t width = 0;
    Lattice lattice{};  ///< It is one to one.

    std::vector<const Touch*> stores{};
    std::vector<const Touch*> loads{};        ///< Those that may see one of them, in the same item and turn.
    std::vector<const Touch*> next_loads{};   ///< Those that may see one in the next turn of its only loop,
    std::int64_t step = 0;                    ///< in which its place moves by this.
    std::vector<const Touch*> later_loads{};  ///< Those that read the array as they have all left it.

    const Touch& last_store() const { return *std::ranges::max(stores); }
};

/// All the stores of a trace, to which they refer, in the order of their last stores. An item that stores one
/// byte in two clusters does so in that order. It loads a byte that it has stored only in the `loads` or
/// `next_loads` of that cluster, or in the `later_loads` of it or of a later one. Throws Declined unless that
/// can be shown.
std::vector<Cluster> clusters_of(Trace& trace, const Setting& setting);

}  // namespace fragpu::compiler::clc::inverted
