#pragma once

#include <string_view>

#include "steps/step.hpp"

namespace fragpu::algorithms {

/// Has `result` fail with Errc::out_of_range if any index is not below `size`. Does not wait to find out.
/// `call` is a literal.
void check_indices(Device& device, std::string_view call, const ArrayData& indices, std::size_t size,
                   const ArrayData& result);

}  // namespace fragpu::algorithms
