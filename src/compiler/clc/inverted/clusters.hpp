#pragma once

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
    std::vector<const Touch*> loads{};  ///< Those that may see one of them, in the same item and turn.
};

/// All the stores of a trace, to which they refer. No item stores one byte in two clusters, or loads a byte
/// that it has stored other than in a cluster's `loads`. Throws Declined unless that can be shown.
std::vector<Cluster> clusters_of(Trace& trace, const Setting& setting);

}  // namespace fragpu::compiler::clc::inverted
