// Running out of host memory. Not part of the public interface.
//
// Each function that the public headers define or call catches std::bad_alloc, if it can allocate, and calls
// refuse_host_allocation(). The code beneath them lets it pass.
#pragma once

#include <cstddef>
#include <new>
#include <vector>

namespace fragpu::detail {

/// Throws Errc::out_of_memory, even if the heap has not a byte left.
[[noreturn]] void refuse_host_allocation();
[[noreturn]] void refuse_host_allocation(std::size_t bytes);

template <class T>
std::vector<T> host_vector(std::size_t size) try {
    return std::vector<T>(size);
} catch (const std::bad_alloc&) {
    refuse_host_allocation(size * sizeof(T));
}

}  // namespace fragpu::detail
