#pragma once

#include <cstddef>

#include "kernel/code.hpp"
#include "kernel/kernel.hpp"

namespace fragpu::kernel {

/// The tokens in which the names of the indices of `gpu` are sure to mean the element being computed.
struct OwnIndexRange {
    std::size_t begin = 0, end = 0;

    bool contains(std::size_t at) const { return at >= begin && at < end; }
};

/// The body of `gpu`; or nothing, if the kernel calls `gpu` or might change or hide one of its indices.
OwnIndexRange own_index_range(const Code& code, const Kernel& kernel);

}  // namespace fragpu::kernel
