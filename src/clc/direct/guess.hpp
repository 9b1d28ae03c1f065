// A likely launch of a kernel that has had none, to compile a shader for.
#pragma once

#include <cstddef>
#include <functional>

#include "clc/direct/fitting.hpp"

namespace fragpu::clc::direct {

/// Whether the kernel itself settles what a shader must have compiled in of its groups and its local memory.
bool can_guess(const Code& code, const Outline& outline);

/// A large one, in which all numbers are the same and buffers as large as can be. It has only sizes and
/// arguments.
Work guessed_work(const Code& code, const Outline& outline);

/// One of the numbers may be that of a row, and not a size. So this makes one small, if that saves guards.
Work least_guarded(Work guess, const compiler::clc::Entry& entry,
                   const std::function<std::ptrdiff_t(const Work&)>& guards_for);

/// Each buffer is a whole array of its own.
Placement guessed_placement(const compiler::clc::Entry& entry, const Outline& outline);

}  // namespace fragpu::clc::direct
