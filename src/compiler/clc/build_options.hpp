#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace fragpu::compiler::clc {

/// What the options of clBuildProgram ask for. Those that only allow a compiler something leave no trace.
struct BuildOptions {
    std::vector<std::string> definitions{};  ///< Of each `-D`, as it would follow `#define`.
    std::vector<std::string> folders{};      ///< Of each `-I`.
    int version = 120;                       ///< Of OpenCL C.
    bool has_fast_math = false;
    bool has_single_constants = false;
    bool needs_rounded_division = false;
    bool refuses_warnings = false;
};

/// Quotes make one word of several, as in a shell, and `\"` is a quote that stays. So does a character
/// constant. Throws as check_options() does.
BuildOptions read_build_options(std::string_view text);

}  // namespace fragpu::compiler::clc
