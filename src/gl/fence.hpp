#pragma once

#include <bit>
#include <cstdint>

#include "gl/driver.hpp"

namespace fragpu::gl {

/// Marks the work that has been queued so far.
class Fence {
public:
    explicit Fence(Driver& driver)
        : sync_(driver.objects.own(Objects::Kind::fence, std::bit_cast<std::uintptr_t>(driver.gl.FenceSync(
                                                             GL_SYNC_GPU_COMMANDS_COMPLETE, 0)))) {
        driver.gl.Flush();
        driver.check_errors("marking queued work");
    }

    /// Whether that work is done. Never blocks.
    bool is_passed(Driver& driver) const { return passes_within(driver, 0); }

    void wait(Driver& driver) const {
        constexpr GLuint64 second = 1'000'000'000;
        while (!passes_within(driver, second)) driver.check_reset();
    }

private:
    bool passes_within(Driver& driver, GLuint64 nanoseconds) const {
        const GLenum status = driver.gl.ClientWaitSync(sync_.fence(), 0, nanoseconds);
        driver.check_errors("waiting for queued work");
        return status != GL_TIMEOUT_EXPIRED;
    }

    Handle sync_;
};

}  // namespace fragpu::gl
