#pragma once

#include <cstddef>
#include <cstdint>

#include "gl/driver.hpp"

namespace fragpu::gl {

/// Memory that compute shaders read and write in place. It knows how it was last used, so that there is a
/// memory barrier only where one use must wait for another.
class StorageBuffer {
public:
    /// Its contents are undefined. Throws Errc::out_of_memory unless the driver really has it.
    StorageBuffer(Driver& driver, std::size_t bytes);

    std::size_t bytes() const { return bytes_; }

    /// Binds a range to a shader's binding point.
    void bind_range(Driver& driver, GLuint unit, std::size_t first, std::size_t count) const;

    /// Binds all its words as an image for a shader to read, under the buffer_images workaround.
    void bind_image(Driver& driver, GLuint unit) const;

    /// Whether a shader must not start on it before the next barrier.
    bool is_busy(const Driver& driver, bool is_written) const;

    /// Call it for each shader that is launched on it.
    void note_shader(const Driver& driver, bool is_written) const;

    /// Binds it to GL_COPY_READ_BUFFER or another target, for a transfer that follows all earlier shaders.
    void bind_for_transfer(Driver& driver, GLenum target) const;

    /// The same for a caller that binds it as a pixel buffer itself.
    GLuint name_for_transfer(Driver& driver) const;

private:
    Handle buffer_;
    std::size_t bytes_;
    // What the driver's counts of barriers were at those times.
    mutable std::uint64_t last_use_ = 0, last_store_ = 0, last_store_to_transfer_ = 0;
    mutable Handle image_;  // Made by the first bind_image().
};

}  // namespace fragpu::gl
