#pragma once

#include "steps/step.hpp"

namespace fragpu::algorithms {

struct Keyed {
    ArrayData keys;
    ArrayData values{};  ///< With no texture if there are none.
};

/// Stable, in the order of shaders/algorithms/order.glsl. The values may be of any type.
Keyed sorted(Device& device, const Keyed& input);

}  // namespace fragpu::algorithms
