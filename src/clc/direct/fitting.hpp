// Fits a launch to a compute shader: its objects to memories, and its items to groups.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "clc/mirror.hpp"
#include "clc/plan.hpp"
#include "compiler/clc/direct/variant.hpp"
#include "gl/capabilities.hpp"

namespace fragpu::clc::direct {

using compiler::clc::direct::GroupShape;
using compiler::clc::direct::Outline;
using compiler::clc::direct::Placement;
using compiler::clc::direct::Variant;

/// Gives each array one buffer, whatever names it has, and lists the arrays in that order.
void place(const compiler::clc::Entry& entry, const Outline& outline, const Work& work, Placement& placement,
           std::vector<ArrayUse>& arrays);

/// Tells the arrays which of their bytes can change, given Survey::written.
void narrow_writes(std::span<const std::optional<compiler::ir::Range>> written, const Work& work,
                   std::span<ArrayUse> arrays);

/// A good one for a kernel that can have any.
GroupShape shape_for(const Sizes& global, const gl::StorageLimits& limits);

/// How many groups of that shape cover the items.
Sizes groups_of(const Sizes& global, const GroupShape& shape);

/// Why no shader can be made of that variant, if none can.
std::optional<Declined> obstacle_to(const Variant& variant, const Outline& outline,
                                    const gl::StorageLimits& limits);

}  // namespace fragpu::clc::direct
