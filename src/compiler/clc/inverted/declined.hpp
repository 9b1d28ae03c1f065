#pragma once

#include <cstddef>
#include <string_view>

namespace fragpu::compiler::clc::inverted {

/// Thrown for a launch that cannot be inverted. That is no error, as the general plan takes it.
struct Declined {
    std::string_view reason;  ///< A clause about the kernel, such as "it has a barrier".
    std::size_t place = 0;    ///< In the source, or 0.
};

}  // namespace fragpu::compiler::clc::inverted
