#pragma once

#include "compiler/clc/groups/serial.hpp"

namespace fragpu::compiler::clc::groups {

/// Leaves no doubtful barrier. Where one depends on a test such as `id < n`, the items vote, and the group
/// fails unless they agree. They count in a word of local memory, which is a new last object.
Entry with_votes(Entry entry, const GroupSizes& sizes);

}  // namespace fragpu::compiler::clc::groups
