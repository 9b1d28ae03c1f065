// Calls of the program's own functions and of OpenCL's.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/clc/checker/context.hpp"

namespace fragpu::compiler::clc::checker {

/// A function as one source has declared it.
struct Signature {
    Type result{};
    std::vector<Type> parameters{};
    bool is_overloadable = false;
    Function* function = nullptr;
};

/// Calls the one that fits best. Those that are overloadable add to a built-in function of their name.
Operand function_call(Context& context, std::span<const Signature> overloads, std::vector<Operand> arguments,
                      std::size_t offset);

Operand builtin_call(Context& context, const std::string& name, std::vector<Operand> arguments,
                     std::size_t offset);

/// Throws LeftOut if it names a function or a constant of OpenCL that fragpu has not.
void check_supported_name(std::size_t offset, std::string_view name);

}  // namespace fragpu::compiler::clc::checker
