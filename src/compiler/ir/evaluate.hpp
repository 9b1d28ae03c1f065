// Runs instructions on the host, for constant expressions. Values are their bits, as in a constant.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "compiler/ir/ir.hpp"

namespace fragpu::compiler::ir {

using Bits = std::vector<std::uint64_t>;

/// The integer of that type which has the same low bits.
std::uint64_t wrapped(Type type, std::uint64_t bits);

/// The number that a real's bits stand for.
double real_value(Type type, std::uint64_t bits);

/// An operation's value for operands with those bits, if it needs nothing of the device. `steps` is as for
/// evaluate().
std::optional<std::uint64_t> value_of(const Instruction& instruction, std::span<const std::uint64_t> bits,
                                      std::size_t& steps);

/// The same, if its operands are constants.
std::optional<std::uint64_t> fold(const Instruction& instruction);

/// The results of a function that has no calls or regions, if it needs nothing of the device.
/// `steps` grows by the number of instructions that are run.
std::optional<Bits> evaluate(const Function& function, std::span<const std::uint64_t> arguments,
                             std::size_t& steps);

}  // namespace fragpu::compiler::ir
