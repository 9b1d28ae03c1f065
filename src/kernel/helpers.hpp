#pragma once

#include <cstddef>
#include <map>
#include <string>

#include "kernel/code.hpp"
#include "kernel/kernel.hpp"

namespace fragpu::kernel {

/// How a kernel reaches the functions that fragpu supplies: accurate maths, `idiv` and the rest.
struct HelperCalls {
    std::map<std::size_t, std::string> names;  ///< The new name of each token that needs one.
    std::string code;                          ///< The GLSL that defines them, and nothing else.
};

/// A call goes to fragpu's function, unless the kernel has a function, a struct or an array parameter of
/// that name. In a constant expression it goes to the function's constant form, or stays a built-in.
HelperCalls find_helper_calls(const Code& code, const Kernel& kernel);

}  // namespace fragpu::kernel
