#include "gl/host_objects.hpp"

#include "gl/transfer.hpp"
#include "support/fail.hpp"

namespace fragpu::gl {

HostTexture::HostTexture(Driver& driver, GLuint name) : driver_(driver), name_(name) {
    const Functions& gl = driver.gl;
    if (gl.IsTexture(name) == GL_FALSE)
        fail(Errc::bad_argument, "there is no texture ", name, " in this context");
    gl.BindTexture(GL_TEXTURE_2D, name);
    if (gl.GetError() != GL_NO_ERROR) fail(Errc::bad_argument, "texture ", name, " is not a GL_TEXTURE_2D");
    GLint base_level = 0;
    gl.GetTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_BASE_LEVEL, &base_level);
    if (base_level != 0)
        fail(Errc::bad_argument, "the base level of texture ", name, " is ", base_level, ", not 0");

    framebuffer_ = driver.create(Objects::Kind::framebuffer);
    gl.BindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_.name());
    gl.FramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, name, 0);
    if (gl.CheckFramebufferStatus(GL_READ_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        fail(Errc::unsupported, "texture ", name, " has no image, or a format that is not colour-renderable");
    }
    GLint type = 0;
    gl.GetFramebufferAttachmentParameteriv(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0,
                                           GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE, &type);
    if (type == GL_INT) pixel_ = ElementType::int32;
    if (type == GL_UNSIGNED_INT) pixel_ = ElementType::uint32;
}

HostTexture::~HostTexture() {
    if (sampler_) driver_.gl.BindSampler(0, 0);
}

/// ES 3.0 cannot say how large a texture is. But GL checks where a write goes, even one of no pixels. Each of
/// these two has other faults, which some drivers report first: Firefox, that a copy is from the same
/// texture.
bool HostTexture::holds(std::size_t width, std::size_t height) const {
    const Functions& gl = driver_.gl;
    gl.BindTexture(GL_TEXTURE_2D, name_);
    const auto x = static_cast<GLint>(width);
    const auto y = static_cast<GLint>(height);
    if (gl.GetTexLevelParameteriv != nullptr) {
        const auto side = [&gl](GLenum name) {
            GLint texels = 0;
            gl.GetTexLevelParameteriv(GL_TEXTURE_2D, 0, name, &texels);
            return texels;
        };
        return x <= side(GL_TEXTURE_WIDTH) && y <= side(GL_TEXTURE_HEIGHT);
    }
    gl.BindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_.name());
    gl.CopyTexSubImage2D(GL_TEXTURE_2D, 0, x, y, 0, 0, 0, 0);
    if (gl.GetError() == GL_INVALID_VALUE) return false;
    const GLuint no_pixels = 0;
    gl.TexSubImage2D(GL_TEXTURE_2D, 0, x, y, 0, 0, GL_RGBA, GL_UNSIGNED_BYTE, &no_pixels);
    return gl.GetError() != GL_INVALID_VALUE;
}

void HostTexture::bind_for_drawing(std::size_t width, std::size_t height) const {
    driver_.gl.BindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer_.name());
    driver_.gl.Viewport(0, 0, static_cast<GLsizei>(width), static_cast<GLsizei>(height));
}

/// A texture whose filters want mipmaps that it lacks would read as zeros.
void HostTexture::bind_for_sampling() {
    const Functions& gl = driver_.gl;
    sampler_ = driver_.create(Objects::Kind::sampler);
    gl.SamplerParameteri(sampler_.name(), GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    gl.SamplerParameteri(sampler_.name(), GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    driver_.select_texture_unit(0);
    gl.BindSampler(0, sampler_.name());
    gl.BindTexture(GL_TEXTURE_2D, name_);
}

std::size_t host_buffer_size(Driver& driver, GLuint name) {
    const Functions& gl = driver.gl;
    if (gl.IsBuffer(name) == GL_FALSE)
        fail(Errc::bad_argument, "there is no buffer ", name, " in this context");
    GLint64 size = 0;
    GLint64 access = 0;
    gl.BindBuffer(GL_PIXEL_PACK_BUFFER, name);
    gl.GetBufferParameteri64v(GL_PIXEL_PACK_BUFFER, GL_BUFFER_SIZE, &size);
    if (gl.MapBufferRange != nullptr)
        gl.GetBufferParameteri64v(GL_PIXEL_PACK_BUFFER, GL_BUFFER_ACCESS_FLAGS, &access);
    gl.BindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    if (access != 0 && (access & GL_MAP_PERSISTENT_BIT) == 0)
        fail(Errc::bad_argument, "buffer ", name, " is mapped");
    return static_cast<std::size_t>(size);
}

void copy_to_host_buffer(Driver& driver, const Texture& texture, std::size_t bytes, GLuint buffer,
                         std::size_t offset) {
    const Functions& gl = driver.gl;
    const std::size_t texel = texel_bytes(texture.layout().format);
    const std::size_t whole = bytes / texel;
    download_to_buffer(driver, texture, 0, whole, buffer, offset);
    if (bytes % texel == 0) return driver.check_errors("copying to a buffer");

    // The last texel is part padding, which must not reach the host's buffer.
    const Handle last = driver.create(Objects::Kind::buffer);
    gl.BindBuffer(GL_PIXEL_PACK_BUFFER, last.name());
    gl.BufferData(GL_PIXEL_PACK_BUFFER, static_cast<GLsizeiptr>(texel), nullptr, GL_STREAM_COPY);
    download_to_buffer(driver, texture, whole, 1, last.name(), 0);
    gl.BindBuffer(GL_PIXEL_UNPACK_BUFFER, last.name());
    gl.BindBuffer(GL_PIXEL_PACK_BUFFER, buffer);
    gl.CopyBufferSubData(GL_PIXEL_UNPACK_BUFFER, GL_PIXEL_PACK_BUFFER, 0,
                         static_cast<GLintptr>(offset + whole * texel),
                         static_cast<GLsizeiptr>(bytes % texel));
    gl.BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    gl.BindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    driver.check_errors("copying to a buffer");
}

}  // namespace fragpu::gl
