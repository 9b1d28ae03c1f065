#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "steps/step.hpp"

namespace fragpu::algorithms {

/// What indices must be below, and how an error speaks of that.
struct IndexLimit {
    std::string_view call;  ///< A literal.
    std::size_t count;
    std::string holder = "the array";
    bool were_wrapped = false;  ///< Each negative index has had `count` added.
};

/// Gives `result` a verdict that fails if an index is not below the limit. It does not wait for the device.
void check_indices(Device& device, IndexLimit limit, const ArrayData& indices, const ArrayData& result);

}  // namespace fragpu::algorithms
