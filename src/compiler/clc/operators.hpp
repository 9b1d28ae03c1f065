#pragma once

#include <cstdint>

namespace fragpu::compiler::clc {

// clang-format off
enum class Operator : std::uint8_t {
    add, subtract, multiply, divide, remainder, bit_and, bit_or, bit_xor, shift_left, shift_right,
    less, less_equal, greater, greater_equal, equal, not_equal,
    logical_and, logical_or,
    negate, bit_not, logical_not,
};
// clang-format on

constexpr bool is_comparison(Operator op) { return op >= Operator::less && op <= Operator::not_equal; }

}  // namespace fragpu::compiler::clc
