// The guess at a work-item's effort, by which plans are chosen.
#include "compiler/clc/effort.hpp"

#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "compiler/clc/front_end.hpp"
#include "compiler/compile.hpp"

namespace fragpu::compiler::clc {
namespace {

/// In 10 groups of 256.
Effort effort_with(const std::string& body, std::uint32_t n) {
    const std::string text = "__kernel void k(__global int* x, __local int* tile, int n) {" + body + "}";
    const auto unit = build(std::vector{SourceFile{.text = text}});
    const Entry entry = lower(*unit, *unit->kernels[0], libraries_for(es30).choose(false));
    std::vector<std::uint32_t> arguments(entry.code.parameters.size());
    arguments[Entry::argument_of(Query::global_size)] = 2560;
    arguments[Entry::argument_of(Query::local_size)] = 256;
    arguments[Entry::argument_of(Query::groups)] = 10;
    arguments.back() = n;
    return effort_of(entry, arguments);
}

TEST(ClcEffort, CountsTheTurnsOfLongLoopsWithoutTakingThem) {
    const std::string nest = "for (int i = 0; i < n; ++i) for (long j = n; j > 0; j -= 2) x[j] = i;";
    EXPECT_NEAR(effort_with(nest, 1'000'000).accesses, 5e11, 1e7);
    EXPECT_EQ(effort_with(nest, 2).accesses, 2);
    const std::string stride = "for (int i = get_global_id(0); i < n; i += get_global_size(0)) x[i] = 1;";
    EXPECT_NEAR(effort_with(stride, 2'560'000).accesses, 1000, 1);
}

TEST(ClcEffort, FollowsALoopThatHalves) {
    const Effort effort = effort_with(R"(
        for (int step = get_local_size(0) / 2; step > 0; step /= 2) {
            if (get_local_id(0) < step) tile[get_local_id(0)] += tile[get_local_id(0) + step];
            barrier(CLK_LOCAL_MEM_FENCE);
        }
        atomic_add(x, tile[0]);)",
                                      0);
    EXPECT_EQ(effort.barriers, 8);
    EXPECT_EQ(effort.local_accesses, 3 * 8 + 1);
    EXPECT_EQ(effort.atomics, 1);
}

TEST(ClcEffort, EndsWhereMemoryDecidesOrNothingDoes) {
    EXPECT_NEAR(
        effort_with("for (int i = 0; x[i] != 0;) ++i;  x[0] = 0; while (x[1]) x[1] -= 1;", 0).accesses, 60,
        30);
    EXPECT_GT(effort_with("for (;;) atomic_inc(x);", 0).atomics, 16);
}

}  // namespace
}  // namespace fragpu::compiler::clc
