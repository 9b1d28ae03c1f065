#pragma once

#include <algorithm>
#include <cstddef>
#include <span>

namespace fragpu {

/// Fills the bytes with a pattern that is not empty, over and over.
inline void repeat_into(std::span<std::byte> bytes, std::span<const std::byte> pattern) {
    std::copy_n(pattern.data(), std::min(pattern.size(), bytes.size()), bytes.data());
    for (std::size_t done = pattern.size(); done < bytes.size(); done *= 2)
        std::copy_n(bytes.data(), std::min(done, bytes.size() - done), &bytes[done]);
}

}  // namespace fragpu
