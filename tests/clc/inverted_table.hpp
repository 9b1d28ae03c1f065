#pragma once

#include "clc/plan_table.hpp"

namespace fragpu {

/// A case has the arrays `out`, `other` and `in`, the sizes `w` and `h`, and the ids `x`, `y` and `z`. The
/// arrays have 1,003 words, and those of `in` are below 1,000.
inline const PlanTable inverted_table{
    "inverted",
    "kernel void k(global uint* out, global uint* other, global const uint* in, int w, int h) {\n"
    "const int x = get_global_id(0), y = get_global_id(1), z = get_global_id(2);\n",
    96, 8, [](const clc::Kernel& kernel, const clc::WorkSize& global, const clc::WorkSize& local) {
        const auto out = gpu().alloc(mixed_words(1003, 1));
        const auto other = gpu().alloc(mixed_words(1003, 2));
        kernel.run(global, local, {out, other, gpu().alloc(mixed_words(1003, 3, 1000)), 13, 7});
        return concat(join(out.read()), " and ", join(other.read()));
    }};

}  // namespace fragpu
