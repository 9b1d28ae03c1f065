// Follows the branches and loops that are around a kernel's barriers, on the host.
#pragma once

#include <cstddef>

#include "compiler/clc/phases/foresight.hpp"
#include "compiler/clc/uniformity.hpp"

namespace fragpu::compiler::clc::phases {

/// The way that all the items of a batch take through a kernel.
struct Course {
    /// What an item does. No barrier is in a branch or a loop, and no single cell is used on both sides of
    /// one. Its arguments are the launch's numbers.
    ir::Function code{};
    Batch batch{};
};

/// The batch ends sooner than the one that is `wanted` if later groups go another way. Each turn of a loop
/// adds its counters to the numbers, so that all turns have the same code. `work` grows as for foresee().
/// Throws Declined if the host cannot tell the way, or once there has been too much work.
Course course_of(const Entry& entry, const Uniformity& uniformity, LaunchNumbers& numbers,
                 const Batch& wanted, std::size_t& work);

}  // namespace fragpu::compiler::clc::phases
