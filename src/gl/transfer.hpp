// Moves bytes to, from and between textures. Offsets and sizes are in bytes of the packed array.
#pragma once

#include <cstddef>
#include <span>

#include "gl/driver.hpp"
#include "gl/texture.hpp"

namespace fragpu::gl {

/// `array_bytes` is where the array ends. A write that covers only part of a texel before that has to
/// read the rest of it first, and so waits for the device.
void upload(Driver& driver, const Texture& texture, std::size_t offset, std::span<const std::byte> bytes,
            std::size_t array_bytes);

/// Waits for the device.
void download(Driver& driver, const Texture& texture, std::size_t offset, std::span<std::byte> bytes);

/// Starts reading texels into a buffer. The driver must be able to read the format as it is.
void download_to_buffer(Driver& driver, const Texture& texture, std::size_t first, std::size_t count,
                        GLuint buffer, std::size_t offset);

/// Writes texels from a buffer that has all of the texture's, in order.
void upload_from_buffer(Driver& driver, GLuint buffer, const Texture& texture, std::size_t first,
                        std::size_t count);

/// Copies out the start of such a buffer, once it is filled.
void read_buffer(Driver& driver, const Handle& buffer, std::span<std::byte> bytes);

/// Copies the first `texels`, bit for bit, between textures of one layout.
void copy(Driver& driver, const Texture& from, const Texture& to, std::size_t texels);

void clear(Driver& driver, const Texture& texture);

/// Whether the driver gives texels of this format as they are stored.
bool reads_directly(const Driver& driver, TexelFormat format);

}  // namespace fragpu::gl
