#pragma once

#include <cstddef>

#include "compiler/target.hpp"

namespace fragpu::compiler {

struct Module;

/// docs/kernels.md lists these. They keep the time and memory of our compiler and of the driver's in bounds.
namespace limits {

inline constexpr std::size_t source_bytes = 256 * 1024;
inline constexpr std::size_t nesting = 256;  ///< Of statements and expressions.
inline constexpr std::size_t variable_values = 1024;
inline constexpr std::size_t constant_values = 4096;
inline constexpr std::size_t work = 3'000'000;  ///< Of reading a kernel; see ir::Builder::work().

// With every call inlined:
inline constexpr std::size_t instructions = 300'000;
inline constexpr std::size_t inlined_nesting = 512;
inline constexpr std::size_t nested_loops = 12;

/// Of the code that is left once it has been simplified; see analysis/cost.hpp. A GPU's driver compiles far
/// sooner.
constexpr std::size_t cost(const Target& target) { return target.software ? 14'000 : 150'000; }

}  // namespace limits

/// Throws for recursion, for a call of a function that is never defined, and past the limits on inlined code.
/// Returns the cost of that code, before it is simplified.
std::size_t check_limits(const Module& module);

/// Throws past limits::cost.
void check_cost(const Module& module, const Target& target, std::size_t cost);

}  // namespace fragpu::compiler
