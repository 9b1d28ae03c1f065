#pragma once

#include <cstddef>
#include <cstdint>

#include "compiler/ir/builder.hpp"

namespace fragpu::compiler {

/// What can go wrong for one element as a kernel runs.
struct Fault {
    enum class Kind : std::uint8_t { assertion, nan, bounds, turns };

    Kind kind = Kind::assertion;
    std::size_t parameter = 0;  ///< The array that is read outside itself.
    std::size_t offset = 0;     ///< In the source.
};

/// Has the element fail, where the builder is located, unless `condition` holds.
inline void add_check(ir::Builder& builder, ir::Value condition, const Fault& fault) {
    if (condition->is(1)) return;
    const std::uint64_t code = fault.parameter << 8U | static_cast<std::uint64_t>(fault.kind);
    builder.add({.op = ir::Op::check, .operands = {condition}, .number = code});
}

inline Fault fault_of(const ir::Instruction& check) {
    return {static_cast<Fault::Kind>(check.number & 0xFFU), static_cast<std::size_t>(check.number >> 8U),
            check.offset};
}

}  // namespace fragpu::compiler
