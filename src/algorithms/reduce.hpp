// Reductions of a whole array to one texel.
#pragma once

#include <cstddef>

#include <fragpu/detail/algorithm.hpp>

#include "algorithms/source.hpp"

namespace fragpu::algorithms {

/// How many items shaders/algorithms/pairwise.glsl joins at most.
inline constexpr std::size_t max_joined = 64;

/// Its uniform `turns`, for joining as many of `items` as it can.
std::size_t turns_for(std::size_t items);

/// The sum, as an array of one element.
ArrayData total_of(Device& device, const Source& x);

/// One texel: the words of the first extreme element, and its index. There is an element.
ArrayData extreme_of(Device& device, const Source& x, detail::Extreme which);

}  // namespace fragpu::algorithms
