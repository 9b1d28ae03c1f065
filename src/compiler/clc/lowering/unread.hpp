#pragma once

#include "compiler/clc/lowering/objects.hpp"

namespace fragpu::compiler::clc::lowering {

/// Has each open store to private or to local memory write 0 if nothing can read it, and drops what only
/// computed its value. The store stays, since it may be a fault.
ir::Function drop_unread_values(const ir::Function& function, Space space, const Objects& objects);

}  // namespace fragpu::compiler::clc::lowering
