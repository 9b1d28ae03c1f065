#pragma once

#include "algorithms/source.hpp"

namespace fragpu::algorithms {

/// Reads `x` several times over.
ArrayData prefix_sums(Device& device, const Source& x, bool inclusive);

}  // namespace fragpu::algorithms
