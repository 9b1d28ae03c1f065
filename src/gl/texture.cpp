#include "gl/texture.hpp"

#include <atomic>

#include "support/fail.hpp"

namespace fragpu::gl {
namespace {

std::uint64_t new_edition() {
    static std::atomic<std::uint64_t> last = 0;
    return ++last;
}

}  // namespace

FormatNames names_of(TexelFormat format) {
    switch (format) {
        case TexelFormat::rgba32f: return {GL_RGBA32F, GL_RGBA, GL_FLOAT};
        case TexelFormat::rgba32i: return {GL_RGBA32I, GL_RGBA_INTEGER, GL_INT};
        case TexelFormat::rgba32ui: return {GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT};
        case TexelFormat::rgba16ui: return {GL_RGBA16UI, GL_RGBA_INTEGER, GL_UNSIGNED_SHORT};
        default: return {GL_RGBA8UI, GL_RGBA_INTEGER, GL_UNSIGNED_BYTE};
    }
}

Texture::Texture(Driver& driver, const Layout& layout)
    : layout_(layout),
      texture_(driver.create(Objects::Kind::texture)),
      framebuffer_(driver.create(Objects::Kind::framebuffer)) {
    const Functions& gl = driver.gl;
    driver.check_deferred();
    bind(gl);
    gl.TexParameteri(target(), GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    gl.TexParameteri(target(), GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    gl.TexParameteri(target(), GL_TEXTURE_MAX_LEVEL, 0);
    gl.TexParameteri(target(), GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);  // Repeating an odd height is slow.

    const auto [internal, format, type] = names_of(layout.format);
    const auto width = static_cast<GLsizei>(layout.width);
    const auto height = static_cast<GLsizei>(layout.height);
    const auto layers = static_cast<GLsizei>(layout.layers);
    if (driver.capabilities.max_images > 0) {  // On ES, only immutable storage can be an image.
        layout.layered() ? gl.TexStorage3D(target(), 1, internal, width, height, layers)
                         : gl.TexStorage2D(target(), 1, internal, width, height);
    } else if (layout.layered()) {
        gl.TexImage3D(target(), 0, static_cast<GLint>(internal), width, height, layers, 0, format, type,
                      nullptr);
    } else {
        gl.TexImage2D(target(), 0, static_cast<GLint>(internal), width, height, 0, format, type, nullptr);
    }
    gl.BindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer_.name());
    attach(gl, GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, layers - 1);

    // Some drivers record no error for an allocation that failed. The framebuffer's status shows it.
    const bool complete = gl.CheckFramebufferStatus(GL_DRAW_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
    driver.check_reset();
    driver.check_errors(concat("allocating ", layout.bytes(), " bytes"));
    if (!complete) fail(Errc::out_of_memory, "the driver could not allocate ", layout.bytes(), " bytes");
}

Texture::Texture(const Layout& layout) : layout_(layout) {}

void Texture::bind_for_upload(const Functions& gl) const {
    edition_ = new_edition();
    bind(gl);
}

void Texture::bind_image(const Driver& driver, GLuint unit, int layer, bool as_words) const {
    edition_ = new_edition();
    if (driver.host_state != nullptr) driver.host_state->save_image_unit(unit);
    const GLboolean whole = layer == all_layers && layout_.layered();
    driver.gl.BindImageTexture(unit, texture_.name(), 0, whole, std::max(layer, 0),
                               as_words ? GL_READ_WRITE : GL_WRITE_ONLY,
                               as_words ? GL_R32UI : names_of(layout_.format).internal);
}

void Texture::bind_framebuffer(const Functions& gl, GLenum framebuffer, int layer) const {
    if (framebuffer == GL_DRAW_FRAMEBUFFER) edition_ = new_edition();
    gl.BindFramebuffer(framebuffer, framebuffer_.name());
    if (layout_.layered()) attach(gl, framebuffer, GL_COLOR_ATTACHMENT0, layer);
}

void Texture::attach(const Functions& gl, GLenum framebuffer, GLenum attachment, int layer) const {
    if (framebuffer == GL_DRAW_FRAMEBUFFER) edition_ = new_edition();
    if (layout_.layered()) {
        gl.FramebufferTextureLayer(framebuffer, attachment, texture_.name(), 0, layer);
    } else {
        gl.FramebufferTexture2D(framebuffer, attachment, GL_TEXTURE_2D, texture_.name(), 0);
    }
}

}  // namespace fragpu::gl
