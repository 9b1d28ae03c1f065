// Arrays that are made from nothing.
#pragma once

#include "steps/step.hpp"

namespace fragpu::algorithms {

/// Each element is its flat index, as an int32 or a uint32.
ArrayData counting_up(Device& device, ElementType type, const Shape& shape);

ArrayData filled(Device& device, ElementType type, const Shape& shape, const Bits& element);

}  // namespace fragpu::algorithms
