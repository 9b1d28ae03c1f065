// The state in which a host's context is least kind to fragpu.
#pragma once

#include <array>
#include <map>
#include <string>

#include "conformance/host.hpp"

namespace fragpu {

using Snapshot = std::map<std::string, std::array<GLfloat, 4>>;

/// All the state that fragpu could disturb. What this context lacks reads as zeros.
Snapshot snapshot(const gl::Functions& gl);

/// Gives each setting that the context has a value that would spoil a draw or a transfer.
void set_hostile_state(const Host& host);

bool is_compatibility_profile(const gl::Functions& gl);

}  // namespace fragpu
