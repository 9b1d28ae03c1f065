// Limits on a kernel's code. Beyond them Mesa's compiler (22.3) overflows its stack or takes minutes. They
// hold for every driver, so that a kernel accepted on one is accepted on all.
#pragma once

#include <cstddef>
#include <span>

#include "kernel/code.hpp"
#include "kernel/parameters.hpp"

namespace fragpu::kernel {

/// Those of one expression, counting only its deepest bracketed part. Compilers recurse once for each.
inline constexpr std::size_t max_chained_operators = 1000;
inline constexpr std::size_t max_switch_cases = 256;
inline constexpr std::size_t max_call_depth = 100;

// Drivers inline every call, so these count a function again for each call of it.
inline constexpr std::size_t max_inlined_tokens = 100'000;
inline constexpr std::size_t max_inlined_branches = 1000;  ///< Each if, ?, case, for and while.
inline constexpr std::size_t max_inlined_reads = 512;      ///< Places that read an array parameter.
inline constexpr std::size_t max_loop_depth = 12;          ///< Each level doubles the time to compile.
/// Calls of f64_add, f64_sub, f64_mul, f64_div and f64_sqrt, each of which takes llvmpipe 0.1 s or more.
inline constexpr std::size_t max_inlined_f64_operations = 256;

struct Complexity {
    std::size_t f64_operations = 0;  ///< In the function that has the most, with its calls inlined.
};

/// Throws Errc::limit_exceeded at the token that passes a limit.
Complexity check_complexity(const Code& code, std::span<const Parameter> parameters);

}  // namespace fragpu::kernel
