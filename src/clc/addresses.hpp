#pragma once

#include "clc/plan.hpp"

namespace fragpu::clc {

/// Gives each array and each piece of local memory a place of its own, aligned for the widest vector. They
/// are as far apart as 2 GiB allow, so that an address that has strayed from one is not in the next.
/// It sets the work's arguments for the objects, or throws Errc::limit_exceeded.
void add_addresses(Work& work, const Code& code);

}  // namespace fragpu::clc
