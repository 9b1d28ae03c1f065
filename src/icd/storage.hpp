#pragma once

#include <cstddef>
#include <span>

#include <fragpu/gpu.hpp>

namespace fragpu::icd {

/// The bytes that a buffer shares with its sub-buffers: an array of words, which is made at its first use at
/// the latest, and starts as zeros. It stays where the last launch left it (see clc/mirror.hpp), and
/// transfers go there. Only the device's tasks use it. Offsets and sizes are in bytes, and need no alignment.
class Storage {
public:
    explicit Storage(std::size_t size) : size_(size) {}

    /// Makes the array now, and has the device start on it.
    void reserve(const GPU& gpu);

    detail::ArrayState& array(const GPU& gpu);

    void read(const GPU& gpu, std::size_t offset, std::span<std::byte> out);
    void write(const GPU& gpu, std::size_t offset, std::span<const std::byte> bytes);

    /// The pattern's size is a power of two that divides `offset` and `size`.
    void fill(const GPU& gpu, std::size_t offset, std::size_t size, std::span<const std::byte> pattern);

    /// The two ranges do not overlap.
    void copy(const GPU& gpu, std::size_t offset, Storage& source, std::size_t source_offset,
              std::size_t size);

private:
    /// A new array is not cleared if so many bytes are all of it.
    detail::ArrayState& array_to_write(const GPU& gpu, std::size_t bytes);

    void fill_from_host(const GPU& gpu, std::size_t offset, std::size_t size,
                        std::span<const std::byte> pattern);
    void copy_through_host(const GPU& gpu, std::size_t offset, Storage& source, std::size_t source_offset,
                           std::size_t size);

    std::size_t size_;
    detail::Array words_;
};

}  // namespace fragpu::icd
