#pragma once

#include "gl/objects.hpp"

namespace fragpu::gl {

class Driver;

/// Marks the work that has been queued so far, and submits it.
class Fence {
public:
    explicit Fence(Driver& driver);

    /// Whether that work is done. Never blocks.
    bool is_passed(Driver& driver) const { return passes_within(driver, 0); }

    void wait(Driver& driver) const;

private:
    bool passes_within(Driver& driver, GLuint64 nanoseconds) const;

    Handle sync_;
};

/// Waits for all the work that has been queued, as glFinish does.
void finish(Driver& driver);

}  // namespace fragpu::gl
