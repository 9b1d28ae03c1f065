#pragma once

#include <cstddef>

#include "algorithms/source.hpp"

namespace fragpu::algorithms {

/// The sums along an axis that `x` has, without that axis; or of shape {1} if it was the only one.
ArrayData axis_sum(Device& device, const Source& x, std::size_t axis);

}  // namespace fragpu::algorithms
