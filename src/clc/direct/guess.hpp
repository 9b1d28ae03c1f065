// A likely launch of a kernel that has had none, to compile a shader for.
#pragma once

#include "clc/direct/fitting.hpp"

namespace fragpu::clc::direct {

/// Whether the kernel itself settles what a shader must have compiled in of its groups and its local memory.
bool can_guess(const Code& code, const Outline& outline);

/// A large one, in which all numbers are the same and buffers as large as can be. It has only sizes and
/// arguments.
Work guessed_work(const Code& code, const Outline& outline);

/// Each buffer is a whole array of its own.
Placement guessed_placement(const compiler::clc::Entry& entry, const Outline& outline);

}  // namespace fragpu::clc::direct
