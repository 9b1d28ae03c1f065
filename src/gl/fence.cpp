#include "gl/fence.hpp"

#include <bit>
#include <cstdint>

#include "gl/driver.hpp"

namespace fragpu::gl {

Fence::Fence(Driver& driver) {
    GLsync sync = driver.gl.FenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    sync_ = driver.objects.own(Objects::Kind::fence, std::bit_cast<std::uintptr_t>(sync));
    driver.gl.Flush();
    driver.check_without_blocking("submitting work");
}

void Fence::wait(Driver& driver) const {
    constexpr GLuint64 second = 1'000'000'000;
    while (!passes_within(driver, second)) driver.check_reset();
}

bool Fence::passes_within(Driver& driver, GLuint64 nanoseconds) const {
    const GLenum status = driver.gl.ClientWaitSync(sync_.fence(), 0, nanoseconds);
    driver.check_without_blocking("waiting for the device");
    return status != GL_TIMEOUT_EXPIRED;
}

}  // namespace fragpu::gl
