#pragma once

#include <string_view>
#include <vector>

#include "kernel/code.hpp"
#include "kernel/parameters.hpp"

namespace fragpu::kernel {

/// For each token, whether it is in a constant expression that stands where GLSL may demand one: the
/// initialiser of a constant or a global, square brackets, or a case label. Only built-in functions can
/// be called there. A call of one of the kernel's own functions, or of one in `never_constant`, is not
/// constant.
std::vector<bool> find_constant_expressions(const Code& code, const std::vector<Parameter>& parameters,
                                            const std::vector<std::string_view>& never_constant);

}  // namespace fragpu::kernel
