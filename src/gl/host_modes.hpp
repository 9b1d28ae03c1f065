#pragma once

#include "gl/driver.hpp"

namespace fragpu::gl {

/// The modes of a host's context that would spoil fragpu's draws, and that GL cannot leave and enter again.
class HostModes {
public:
    /// Throws Errc::unsupported, with the mode's name, if the context is in one. It has no pending errors.
    void refuse(Driver& driver);

private:
    bool renders_conditionally(Driver& driver);

    Handle query_;
};

}  // namespace fragpu::gl
