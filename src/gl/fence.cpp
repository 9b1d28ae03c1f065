#include "gl/fence.hpp"

#include <bit>
#include <cstdint>

#include "gl/driver.hpp"

namespace fragpu::gl {
namespace {

constexpr GLuint64 long_wait = 1'000'000'000;  // A second.

}  // namespace

Fence::Fence(Driver& driver) {
    GLsync sync = driver.gl.FenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    sync_ = driver.objects.own(Objects::Kind::fence, std::bit_cast<std::uintptr_t>(sync));
    driver.gl.Flush();
    driver.check_without_blocking("submitting work");
}

void Fence::wait(Driver& driver) const {
    while (!passes_within(driver, long_wait)) driver.check_reset();
}

bool Fence::passes_within(Driver& driver, GLuint64 nanoseconds) const {
    const GLenum status = driver.gl.ClientWaitSync(sync_.fence(), 0, nanoseconds);
    driver.check_without_blocking("waiting for the device");
    return status != GL_TIMEOUT_EXPIRED;
}

/// Beside a long wait, what glFinish costs does not matter.
void finish(Driver& driver) {
    const Functions& gl = driver.gl;
    const bool uses_fence = driver.capabilities.workarounds.has(Workaround::fence_for_finish);
    GLsync sync = uses_fence ? gl.FenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0) : nullptr;
    if (sync == nullptr) return gl.Finish();
    if (gl.ClientWaitSync(sync, GL_SYNC_FLUSH_COMMANDS_BIT, long_wait) == GL_TIMEOUT_EXPIRED) gl.Finish();
    gl.DeleteSync(sync);
}

}  // namespace fragpu::gl
