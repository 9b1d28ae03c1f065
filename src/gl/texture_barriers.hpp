#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "gl/functions.hpp"

namespace fragpu::gl {

class Texture;

/// GL keeps all uses of a texture in order, except a compute shader's stores: those need a memory barrier on
/// each side. This puts one only where it is needed, so dispatches that share nothing can overlap. Every use
/// of one of fragpu's textures is announced here first.
class TextureBarriers {
public:
    using Textures = std::span<const Texture* const>;

    /// Texels that a dispatch may store, in each of its targets.
    struct Run {
        std::size_t first = 0, end = SIZE_MAX;
    };

    /// Before a compute shader that reads any texels of its inputs.
    void before_dispatch(const Functions& gl, Textures inputs, Textures targets, Run stored);

    /// Before a draw, an upload, a read, a blit or a clear, of whatever texture.
    void before_other_use(const Functions& gl);

private:
    /// It has a name and not an address, as a Texture can move. A name that is used again costs a barrier.
    struct Use {
        GLuint texture = 0;
        bool is_store = false;
        Run run;
    };

    bool conflicts(const Use& use) const;
    void note(const Use& use);

    std::array<Use, 32> uses_;  // Of the dispatches since the last barrier.
    std::size_t use_count_ = 0;
    bool has_unlisted_uses_ = true;  // The next dispatch must then wait, whatever it touches.
    bool follows_dispatch_ = false;
};

}  // namespace fragpu::gl
