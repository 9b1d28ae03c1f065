#pragma once

#include <cstddef>

#include "core/array_data.hpp"
#include "core/device.hpp"

namespace fragpu::clc::inverted {

/// Writes the texels of `values` over those of an array that hold its bytes `first`, `first + pitch` and so
/// on, as far as it goes, and adds their verdicts. Both have one format, with texels of 16 bytes.
void copy_to_column(detail::Device& device, const detail::ArrayData& values, const detail::ArrayData& array,
                    std::size_t first, std::size_t pitch);

}  // namespace fragpu::clc::inverted
