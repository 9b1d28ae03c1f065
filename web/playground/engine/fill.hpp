#pragma once

#include <string>

#include "any_array.hpp"

namespace fragpu::playground {

/// The argument of an array parameter. `values` is a GLSL expression of `i`, `row` and `col`; a list of
/// numbers, for one element or for all; or "@" and the name of a workload's input.
///
/// A message starts with "argument 'NAME'", or is at a place in the first line of the file "argument NAME".
AnyArray make_argument(const GPU& gpu, const Signature::Parameter& parameter, const std::string& values,
                       const Shape& shape);

}  // namespace fragpu::playground
