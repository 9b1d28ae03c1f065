// A host's own textures and buffers, in an adopted context.
#pragma once

#include <cstddef>

#include <fragpu/element.hpp>

#include "gl/driver.hpp"
#include "gl/texture.hpp"

namespace fragpu::gl {

/// Level 0 of a host's 2-D texture.
class HostTexture {
public:
    /// Throws unless `name` is such a texture, with a format that can be drawn into.
    HostTexture(Driver& driver, GLuint name);
    HostTexture(const HostTexture&) = delete;
    HostTexture& operator=(const HostTexture&) = delete;
    ~HostTexture();

    /// What a shader sees in a channel: float32, int32 or uint32.
    ElementType pixel() const { return pixel_; }

    bool holds(std::size_t width, std::size_t height) const;

    void bind_for_drawing(std::size_t width, std::size_t height) const;

    /// On unit 0, whatever its own filters are.
    void bind_for_sampling();

private:
    Driver& driver_;
    GLuint name_;
    Handle framebuffer_;
    Handle sampler_;
    ElementType pixel_ = ElementType::float32;
};

/// Throws unless `name` is a buffer that can be written now.
std::size_t host_buffer_size(Driver& driver, GLuint name);

/// Writes exactly the texture's first `bytes`. The driver must be able to read the format as it is.
void copy_to_host_buffer(Driver& driver, const Texture& texture, std::size_t bytes, GLuint buffer,
                         std::size_t offset);

}  // namespace fragpu::gl
