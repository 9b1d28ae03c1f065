// Between the value of an element and the channels that store it.
#pragma once

#include <cstddef>
#include <functional>

#include <fragpu/element.hpp>

#include "compiler/ir/arithmetic.hpp"

namespace fragpu::compiler {

/// Scalar `component` of the value. It asks `channel` only for the channels that it needs.
ir::Value decoded(ir::Builder& builder, ir::Arithmetic& arithmetic, ElementType type, std::size_t component,
                  const std::function<ir::Value(std::size_t)>& channel);

/// The channels for a value's scalars. An integer keeps the low bits that fit.
ir::Values encoded(ir::Builder& builder, ir::Arithmetic& arithmetic, ElementType type,
                   const ir::Values& scalars);

}  // namespace fragpu::compiler
