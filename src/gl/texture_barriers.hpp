#pragma once

#include "gl/functions.hpp"

namespace fragpu::gl {

/// GL keeps all uses of a texture in order, except a compute shader's stores: those need a memory barrier on
/// each side. The second must come at once. When it was left to the texture's next use, NVIDIA 580 now and
/// then stalled on a draw that followed a dispatch, and reset the context.
class TextureBarriers {
public:
    /// For a draw, an upload, a read, a blit or a clear, of whatever texture.
    void note_other_use() { has_other_uses_ = true; }

    void before_dispatches(const Functions& gl);
    static void after_dispatches(const Functions& gl);

private:
    bool has_other_uses_ = true;  // Since the last barrier.
};

}  // namespace fragpu::gl
