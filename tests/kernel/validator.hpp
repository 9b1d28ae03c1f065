#pragma once

#include <gtest/gtest.h>

#include <cstdio>
#include <string>
#include <string_view>

#include "kernel/dialect.hpp"
#include "support/text.hpp"

namespace fragpu::kernel {

inline constexpr Dialect gl33 = {false, 330, false};
inline constexpr Dialect gl33_with_doubles = {false, 330, true};
inline constexpr Dialect gl43 = {false, 430, true, true, true};
inline constexpr Dialect es30 = {true, 300, false};

/// Khronos's reference compiler is stricter than drivers are.
inline testing::AssertionResult is_valid(const std::string& shader, std::string_view stage = "frag") {
    FILE* validator = popen(concat("'" FRAGPU_GLSLANG "' --stdin -l -S ", stage, " >&2").c_str(), "w");
    std::fputs(shader.c_str(), validator);
    if (pclose(validator) == 0) return testing::AssertionSuccess();
    return testing::AssertionFailure() << shader;
}

}  // namespace fragpu::kernel
