#pragma once

#include <iosfwd>

#include "cli/types.hpp"

namespace fragpu::cli {

/// Prints every value, with the fewest digits that read back exactly. One axis gives a value a line.
/// More give a line for each run along the last axis, and an empty line between planes.
void print(std::ostream& out, const HostArray& array);

}  // namespace fragpu::cli
