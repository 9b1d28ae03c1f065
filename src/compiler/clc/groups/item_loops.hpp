#pragma once

#include "compiler/clc/groups/serial.hpp"

namespace fragpu::compiler::clc::groups {

/// Leaves no barriers or local ids, of an entry whose items differ only by those, and that has been through
/// with_votes().
ir::Function with_item_loops(const Entry& entry, const GroupSizes& sizes);

}  // namespace fragpu::compiler::clc::groups
