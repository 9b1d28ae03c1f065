// Copies to, from and between storage buffers, bit for bit, with a shader where that is quicker. Verdicts are
// left to the caller, who has a Device::Call.
#pragma once

#include <cstddef>
#include <span>

#include "core/array_data.hpp"
#include "gl/storage_buffer.hpp"

namespace fragpu::detail {

class Device;

/// All of an array's texels, to the start of the buffer.
void copy_to_storage(Device& device, const ArrayData& array, const gl::StorageBuffer& buffer);

/// So many texels, from the `first` on.
void copy_from_storage(Device& device, const gl::StorageBuffer& buffer, const ArrayData& array,
                       std::size_t first, std::size_t count);

/// As gl::copy() and gl::fill(), for buffers that a shader can bind up to the ends of the ranges.
void copy_in_storage(Device& device, const gl::StorageBuffer& from, std::size_t from_offset,
                     const gl::StorageBuffer& to, std::size_t to_offset, std::size_t size);
void fill_in_storage(Device& device, const gl::StorageBuffer& buffer, std::size_t offset, std::size_t size,
                     std::span<const std::byte> pattern);

}  // namespace fragpu::detail
