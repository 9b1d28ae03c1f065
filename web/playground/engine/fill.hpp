#pragma once

#include <cstddef>
#include <string>

#include "any_array.hpp"

namespace fragpu::playground {

/// The argument of an array parameter. `values` is a GLSL expression of `i`, `row` and `col`; a list of
/// numbers, for one element or for all; or "@" and the name of a workload's input.
///
/// A message starts with "argument 'NAME'", or is at a place in the first line of the file "argument NAME".
AnyArray make_argument(const GPU& gpu, const Signature::Parameter& parameter, const std::string& values,
                       const Shape& shape);

/// Stores a number of an argument as a scalar of that type. Throws as make_argument() does unless it fits.
void store_number(const std::string& argument, double number, ElementType type, std::byte* place);

}  // namespace fragpu::playground
