#pragma once

#include <cstddef>

#include "core/array.hpp"

namespace fragpu::detail {

/// The same elements and verdicts, in a texture of their own.
ArrayData copy_of(Device& device, const ArrayData& data);

/// Writes values over the texels of an array from `first` on, and adds their verdicts. They have its format,
/// and another texture.
void copy_to_run(Device& device, const ArrayData& values, const ArrayData& array, std::size_t first);

}  // namespace fragpu::detail
