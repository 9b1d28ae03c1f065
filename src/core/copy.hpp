#pragma once

#include <cstddef>

#include "core/array.hpp"

namespace fragpu::detail {

/// The same elements and verdicts, in a texture of their own.
ArrayData copy_of(Device& device, const ArrayData& data);

/// Writes values over the texels of an array from `first` on, and adds their verdicts. They have its format,
/// and another texture.
void copy_to_run(Device& device, const ArrayData& values, const ArrayData& array, std::size_t first);

/// The other way round: fills `values` with those texels.
void copy_from_run(Device& device, const ArrayData& array, std::size_t first, const ArrayData& values);

// These write `count` texels, between arrays of uint32.

/// The values start at any byte of the source.
void copy_bytes_to_run(Device& device, const ArrayData& source, std::size_t first_byte,
                       const ArrayData& array, std::size_t first, std::size_t count);

/// The period has a power of two of texels.
void repeat_in_run(Device& device, const ArrayData& period, const ArrayData& array, std::size_t first,
                   std::size_t count);

}  // namespace fragpu::detail
