#pragma once

#include <string_view>

namespace fragpu::compiler {

/// The `name` of a read that is inside its array wherever its value matters, and so needs no test.
inline constexpr std::string_view known_inside = "inside";

}  // namespace fragpu::compiler
