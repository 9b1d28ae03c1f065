// Moves bytes to, from and between storage buffers. Offsets and sizes need no alignment.
#pragma once

#include <cstddef>
#include <span>

#include "gl/driver.hpp"
#include "gl/storage_buffer.hpp"

namespace fragpu::gl {

void upload(Driver& driver, const StorageBuffer& buffer, std::size_t offset,
            std::span<const std::byte> bytes);

/// Waits for the device.
void download(Driver& driver, const StorageBuffer& buffer, std::size_t offset, std::span<std::byte> bytes);

/// The two ranges do not overlap.
void copy(Driver& driver, const StorageBuffer& from, std::size_t from_offset, const StorageBuffer& to,
          std::size_t to_offset, std::size_t size);

/// The pattern's size is a power of two, at most 128, that divides `offset` and `size`.
void fill(Driver& driver, const StorageBuffer& buffer, std::size_t offset, std::size_t size,
          std::span<const std::byte> pattern);

void clear(Driver& driver, const StorageBuffer& buffer, std::size_t offset, std::size_t size);

}  // namespace fragpu::gl
