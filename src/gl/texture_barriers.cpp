#include "gl/texture_barriers.hpp"

#include <utility>

namespace fragpu::gl {

void TextureBarriers::before_dispatches(const Functions& gl) {
    if (std::exchange(has_other_uses_, false)) gl.MemoryBarrier(GL_SHADER_IMAGE_ACCESS_BARRIER_BIT);
}

void TextureBarriers::after_dispatches(const Functions& gl) {
    gl.MemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT | GL_SHADER_IMAGE_ACCESS_BARRIER_BIT |
                     GL_TEXTURE_UPDATE_BARRIER_BIT | GL_FRAMEBUFFER_BARRIER_BIT);
}

}  // namespace fragpu::gl
