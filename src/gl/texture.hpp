#pragma once

#include <cstdint>
#include <memory>

#include <fragpu/error.hpp>

#include "gl/driver.hpp"
#include "gl/layout.hpp"
#include "support/verdict.hpp"

namespace fragpu::gl {

/// How GL names a texel format.
struct FormatNames {
    GLenum internal, format, type;
};

FormatNames names_of(TexelFormat format);

/// A texture with a framebuffer of its own, so that drawing into it creates and attaches nothing.
class Texture {
public:
    /// Its contents are undefined. Throws Errc::out_of_memory unless the driver really has it.
    Texture(Driver& driver, const Layout& layout);

    const Layout& layout() const { return layout_; }
    GLenum target() const { return layout_.layered() ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D; }

    /// Binds it to the active texture unit.
    void bind(const Functions& gl) const { gl.BindTexture(target(), texture_.name()); }

    /// The same, for texels to be uploaded.
    void bind_for_upload(const Functions& gl) const;

    static constexpr int all_layers = -1;

    /// Binds one layer, or all of them, for a compute shader to store into.
    /// `as_words` binds texels of four bytes as one uint each, for atomic operations.
    void bind_image(const Driver& driver, GLuint unit, int layer, bool as_words = false) const;

    /// Binds one layer as GL_DRAW_FRAMEBUFFER or GL_READ_FRAMEBUFFER.
    void bind_framebuffer(const Functions& gl, GLenum framebuffer, int layer) const;

    /// Attaches one layer to the bound framebuffer.
    void attach(const Functions& gl, GLenum framebuffer, GLenum attachment, int layer) const;

    /// A number that changes whenever it is bound to be written, and that no other texture has had.
    std::uint64_t edition() const { return edition_; }

    /// On the work that gave the texture its contents.
    Verdicts verdicts;

private:
    Layout layout_;
    Handle texture_;
    Handle framebuffer_;
    mutable std::uint64_t edition_ = 0;
};

}  // namespace fragpu::gl
