#pragma once

#include <cstddef>
#include <string_view>

namespace fragpu::compiler::clc {

/// Why a plan cannot take a launch. That is no error, as the general plan takes any.
struct Declined {
    std::string_view reason;  ///< A clause about the kernel, such as "it has a barrier".
    std::size_t place = 0;    ///< In the source, or 0.
};

}  // namespace fragpu::compiler::clc
