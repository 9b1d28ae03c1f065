// The type of an expression's result, where --type does not give it.
#pragma once

#include "cli/job.hpp"

namespace fragpu::cli {

/// That of `model`, the array that the result takes after, unless that would lose some of the expression's
/// `value`. With no array `model` is null. Throws if the result must replace an array that cannot hold it.
ElementType usual_type(const compiler::Type& value, const Parameter* model, const Job& job);

}  // namespace fragpu::cli
