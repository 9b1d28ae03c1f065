#pragma once

#include "kernel/code.hpp"
#include "kernel/kernel.hpp"

namespace fragpu::kernel {

/// Turns the kernel language into plain GLSL: fills in the kernel's body, helper code, near reads and
/// axis uses from `code`, given its parameters and signature.
void rewrite(const Code& code, Kernel& kernel);

}  // namespace fragpu::kernel
