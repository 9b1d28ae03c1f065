#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "gl/driver.hpp"
#include "gl/pass.hpp"
#include "gl/storage_buffer.hpp"

namespace fragpu::gl {

/// Runs a pass as a compute shader that stores into its targets as images. Whatever comes after it, on
/// either engine, sees its results.
void run_compute(Driver& driver, const Pass& pass);

/// Runs a compute shader whose groups choose their own texels, in any layer of targets of any size.
/// `as_words` is as for Texture::bind_image(), and applies to the first target.
void run_groups(Driver& driver, const Pass& pass, std::size_t groups, bool as_words);

struct BufferUse {
    const StorageBuffer* buffer = nullptr;
    std::size_t bytes = 0;  ///< From its start.
    bool is_written = false;
};

/// At so many binding points from 0 on, a buffer that is not written is also an `r32ui` image.
std::size_t buffer_images(const Capabilities& capabilities);

/// Binds them from point 0 on for the next shader, which then waits for just the work that it must.
void bind_buffers(Driver& driver, std::span<const BufferUse> uses);

/// Runs the compute shader in use, which touches no texture. The uniform at `first_group` tells it where each
/// part of the grid starts. Under the strips workaround, a part has at most `groups_at_once`.
void run_grid(Driver& driver, GLint first_group, const std::array<std::size_t, 3>& groups,
              std::size_t groups_at_once);

}  // namespace fragpu::gl
