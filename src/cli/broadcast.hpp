#pragma once

#include "cli/expression.hpp"
#include "cli/job.hpp"

namespace fragpu::cli {

/// Gives the result's shape to each array that the expression reads at the element's own index, as NumPy
/// broadcasts. Unless --shape or --feed gives it, that shape grows to fit them. Throws for shapes that do not
/// broadcast, but under --shape, which may be meant to cut or to pad an array, it only warns.
void plan_broadcasts(const Expression& expression, bool has_shape_flag, Job& job);

}  // namespace fragpu::cli
