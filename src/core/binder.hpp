#pragma once

#include <vector>

#include <fragpu/args.hpp>

#include "compiler/kernel/parameters.hpp"
#include "core/device.hpp"
#include "core/run.hpp"

namespace fragpu::detail {

struct Binder {
    /// The argument for each of the kernel's parameters, with host arrays uploaded.
    /// Throws for every mistake in `args`.
    static std::vector<Bound> bind(const std::vector<compiler::Parameter>& parameters, const Args& args,
                                   Device& device);
};

}  // namespace fragpu::detail
