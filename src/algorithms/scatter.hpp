// What scatter and scatter_add share.
#pragma once

#include <string_view>

#include "algorithms/sort.hpp"
#include "array/fusion.hpp"

namespace fragpu::algorithms {

/// The indices as keys, with a value for each.
Keyed by_index(const detail::Term& values, const detail::Term& indices, std::string_view call);

/// For each index, the last of the values that have it as their sorted key.
ArrayData segment_ends(Device& device, const Keyed& segments, const Shape& shape, const Bits& fill);

}  // namespace fragpu::algorithms
