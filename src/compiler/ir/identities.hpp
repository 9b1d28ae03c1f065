#pragma once

#include "compiler/ir/builder.hpp"

namespace fragpu::compiler::ir {

/// A simpler value that always equals the operation, or null. There is no algebra on reals.
///
/// An integer's constant term moves outwards, so that `2 * (i + 1) - 3` is `i * 2 + -1`. That is how reads
/// are seen to be near each other. Comparisons that ranges decide are folded, which makes guards free on
/// indices.
Value simplify(Builder& builder, const Instruction& operation);

/// An integer as `base + offset`. A constant has no base.
struct Displaced {
    Value base = nullptr;
    std::int64_t offset = 0;
};

Displaced displacement_of(Value value);

}  // namespace fragpu::compiler::ir
