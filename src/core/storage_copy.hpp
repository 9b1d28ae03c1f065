// Copies an array's texels, bit for bit, between its texture and the start of a storage buffer. Verdicts are
// left to the caller, who has a Device::Call.
#pragma once

#include <cstddef>

#include "core/array_data.hpp"
#include "gl/storage_buffer.hpp"

namespace fragpu::detail {

class Device;

void copy_to_storage(Device& device, const ArrayData& array, const gl::StorageBuffer& buffer);

/// So many texels, from the `first` on.
void copy_from_storage(Device& device, const gl::StorageBuffer& buffer, const ArrayData& array,
                       std::size_t first, std::size_t count);

}  // namespace fragpu::detail
