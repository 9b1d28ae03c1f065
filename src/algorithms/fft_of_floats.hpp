// The quick passes, for complex floats along an axis whose length is a power of two.
#pragma once

#include "array/axes.hpp"
#include "steps/step.hpp"

namespace fragpu::algorithms {

/// Whether there are such passes for these lines. An odd `inner` other than 1 must first be padded.
bool has_quick_passes(Device& device, const detail::Lines& lines);

ArrayData by_quick_passes(Device& device, ArrayData x, const detail::Lines& lines, bool is_inverse);

}  // namespace fragpu::algorithms
