#pragma once

#include <cstddef>

#include "core/array.hpp"

namespace fragpu::detail {

/// Writes values over whole rows of an array's texture, from `first_row` on, and adds their verdicts. They
/// have its format, and fit one layer of it. Nothing else holds that texture.
void copy_to_rows(Device& device, const ArrayData& values, const ArrayData& array, std::size_t first_row);

}  // namespace fragpu::detail
