#pragma once

namespace fragpu {

// The invocations of a compute shader's group. ES 3.1 promises 128 in all.
inline constexpr int group_width = 32;
inline constexpr int group_height = 4;

}  // namespace fragpu
