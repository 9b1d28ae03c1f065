#pragma once

#include "steps/step.hpp"

namespace fragpu::algorithms {

/// For each value, as an int32, how many of the sorted elements come before it.
ArrayData ranks_in(Device& device, const ArrayData& sorted, const ArrayData& values, bool counts_equal);

}  // namespace fragpu::algorithms
