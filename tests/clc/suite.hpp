// What the tests of OpenCL C on a device share.
#pragma once

#include <string_view>

#include <fragpu/clc.hpp>

#include "conformance/suite.hpp"

namespace fragpu {

/// The source's first kernel, on the suite's GPU.
inline clc::Kernel kernel_of(std::string_view source, std::string_view options = {}) {
    const clc::Program program(gpu(), source, options);
    return program.kernel(program.kernel_names().at(0));
}

}  // namespace fragpu
