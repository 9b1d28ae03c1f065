#pragma once

#include <vector>

#include <fragpu/args.hpp>

#include "core/device.hpp"
#include "core/run.hpp"
#include "kernel/kernel.hpp"

namespace fragpu::detail {

struct Binder {
    /// The argument for each of the kernel's parameters, with host arrays uploaded.
    /// Throws for every mistake in `args`.
    static std::vector<Bound> bind(const kernel::Kernel& kernel, const Args& args, Device& device);
};

}  // namespace fragpu::detail
