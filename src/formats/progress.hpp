#pragma once

#include <cstddef>
#include <functional>

namespace fragpu::formats {

/// Hears how much of a long read or write is done, in any unit. It must not throw.
using OnProgress = std::function<void(std::size_t done, std::size_t total)>;

inline void ignore_progress(std::size_t /*done*/, std::size_t /*total*/) {}

}  // namespace fragpu::formats
