#pragma once

#include "compiler/clc/entry.hpp"
#include "compiler/clc/lowering/objects.hpp"

namespace fragpu::compiler::clc::lowering {

/// Private pointers go first. Their objects can then become plain values, which frees the other pointers that
/// were kept in them.
enum class Spaces { private_memory, others };

/// Replaces the open instructions of those spaces, and adds to the entry's faults. An access becomes a branch
/// for each object that can reach it. It also drops the turns of loops that have been unrolled.
ir::Function resolve_pointers(const ir::Function& function, Spaces spaces, const Source& source,
                              const Objects& objects, Entry& entry);

}  // namespace fragpu::compiler::clc::lowering
