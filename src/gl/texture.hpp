#pragma once

#include <cstdint>
#include <memory>

#include <fragpu/error.hpp>

#include "gl/driver.hpp"
#include "gl/layout.hpp"
#include "gl/storage_buffer.hpp"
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

    /// One without memory, which stands for an array that is only in its twin. It must not be bound.
    explicit Texture(const Layout& layout);

    bool has_memory() const { return static_cast<bool>(texture_); }
    GLuint name() const { return texture_.name(); }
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

    /// The same texels in a storage buffer; see clc/mirror.hpp. Unless it is ahead, the pool may take it
    /// back.
    struct Twin {
        std::shared_ptr<StorageBuffer> buffer{};
        std::uint64_t edition = 0;                   ///< Of the texture, when the two were last the same.
        std::size_t first_stale = 0, end_stale = 0;  ///< The texels that only the buffer has.
        bool was_used_last = true;

        bool is_ahead() const { return first_stale < end_stale; }
    };
    Twin& twin() { return twin_; }

    /// On the work that gave the texture its contents.
    Verdicts verdicts;

private:
    Layout layout_;
    Handle texture_;
    Handle framebuffer_;
    mutable std::uint64_t edition_ = 0;
    Twin twin_;
};

}  // namespace fragpu::gl
