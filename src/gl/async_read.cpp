#include "gl/async_read.hpp"

#include <bit>
#include <cstring>
#include <utility>

#include "gl/transfer.hpp"
#include "support/fail.hpp"

namespace fragpu::gl {

AsyncRead::AsyncRead(Driver& driver, Pool& pool, std::shared_ptr<const Texture> texture, std::size_t bytes) {
    const TexelFormat format = texture->layout().format;
    if (bytes == 0 || driver.capabilities.workarounds.has(Workaround::deferred_reads) ||
        !reads_directly(driver, format)) {
        texture_ = std::move(texture);
    } else {
        const std::size_t texels = (bytes + texel_bytes(format) - 1) / texel_bytes(format);
        buffer_ = pool.pack_buffer(texels * texel_bytes(format));
        download_to_buffer(driver, *texture, texels, *buffer_);
    }
    GLsync fence = driver.gl.FenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    fence_ = driver.objects.own(Objects::Kind::fence, std::bit_cast<std::uintptr_t>(fence));
    driver.gl.Flush();
    driver.check_errors("reading an array");
}

bool AsyncRead::ready(Driver& driver) const {
    const GLenum status = driver.gl.ClientWaitSync(fence_.fence(), 0, 0);
    driver.check_errors("reading an array");
    return status != GL_TIMEOUT_EXPIRED;
}

void AsyncRead::get(Driver& driver, std::span<std::byte> out) const {
    if (texture_) return download(driver, *texture_, 0, out);

    const Functions& gl = driver.gl;
    gl.BindBuffer(GL_PIXEL_PACK_BUFFER, buffer_->name());
    const void* mapped =
        gl.MapBufferRange(GL_PIXEL_PACK_BUFFER, 0, static_cast<GLsizeiptr>(out.size()), GL_MAP_READ_BIT);
    if (mapped != nullptr) std::memcpy(out.data(), mapped, out.size());
    const bool intact = mapped != nullptr && gl.UnmapBuffer(GL_PIXEL_PACK_BUFFER) == GL_TRUE;
    gl.BindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    driver.check_results("reading an array");
    if (!intact) fail(Errc::out_of_memory, "the driver lost the values of an asynchronous read");
}

}  // namespace fragpu::gl
