// The limits on a program of OpenCL C. docs/opencl-c.md lists them.
#pragma once

#include <cstddef>

namespace fragpu::compiler::clc::limits {

inline constexpr std::size_t source_bytes = 4 << 20;  ///< With all that it includes.
inline constexpr std::size_t nesting = 256;           ///< Of brackets, statements and operators.
inline constexpr std::size_t include_depth = 64;
inline constexpr std::size_t includes = 10'000;          ///< How often an `#include` is carried out.
inline constexpr std::size_t included_tokens = 4 << 20;  ///< A file counts each time that it is included.
inline constexpr std::size_t chain = 1024;  ///< Of operators and their conversions in a row, or of `else if`.
inline constexpr std::size_t array_dimensions = 16;
inline constexpr std::size_t tree_size = 500'000;        ///< Operands, operators, statements and names.
inline constexpr std::size_t local_bytes = 32 << 10;     ///< Of one work-group.
inline constexpr std::size_t private_bytes = 16 << 10;   ///< Of a work-item's variables that have addresses.
inline constexpr std::size_t constant_bytes = 64 << 10;  ///< Of the program's own constants.
inline constexpr std::size_t parameter_bytes = 1024;
inline constexpr std::size_t group_size = 1024;
inline constexpr std::size_t buffer_bytes = (std::size_t{1} << 31U) - 16;
inline constexpr std::size_t work_items = (std::size_t{1} << 31U) - 1;  ///< Along one axis, with its offset.

}  // namespace fragpu::compiler::clc::limits
