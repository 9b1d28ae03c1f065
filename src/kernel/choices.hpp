#pragma once

#include <string>
#include <string_view>

namespace fragpu::kernel {

/// fragpu's own GLSL with each `a ? b : c` as a call of `fragpu_choose(a, b, c)`, on the same lines.
/// That evaluates both sides, so they must have no effects. A constant's initialiser is left as it is, and in
/// a macro a choice must be in brackets.
std::string without_branching_choices(std::string_view glsl);

}  // namespace fragpu::kernel
