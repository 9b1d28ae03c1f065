// The errors for what goes wrong in a kernel as it runs.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include <fragpu/error.hpp>
#include <fragpu/shape.hpp>

#include "compiler/variant.hpp"

namespace fragpu::detail {

/// `shapes` has that of each argument, and then the result's.
Error describe_fault(const compiler::Plan& plan, std::uint32_t site, std::size_t element,
                     std::span<const Shape> shapes);

/// The driver ended a loop after `budget` turns. `site` is the likely loop's, or 0.
Error describe_cut(const compiler::Plan& plan, std::uint32_t site, std::size_t budget);

}  // namespace fragpu::detail
