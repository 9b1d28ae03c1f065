// Gives each result of a work-item to an item of its own, which does only that result's share of the work.
// A product whose items each have a block of sums thus becomes the plain product again.
//
//     results     finds the stores of each result, and numbers the results with digits
//     likeness    shows that the code of each result is the first's, but for steps in some integers
//     splitting   lays the digits and the old ids along the axes of a new range, and writes the code
#pragma once

#include <array>
#include <cstddef>
#include <optional>

#include "compiler/clc/staged/staging.hpp"

namespace fragpu::compiler::clc::staged {

/// It does what the code did, in a launch in which that has no fault and in which no two of these items
/// store in one place. Its only ids are the global ones, from 0. Its other arguments are as they were.
struct Splitting {
    ir::Function code{};
    std::array<std::size_t, 3> items_of_a_group{1, 1, 1};  ///< Along each axis, for each of the old groups.
};

/// For a Staging's code. Nothing unless an item has results that are alike, and that no one texel holds.
std::optional<Splitting> split_by_result(const ir::Function& staged, const Assumptions& assumed);

}  // namespace fragpu::compiler::clc::staged
