// Which plan a launch gets, and what the user is told of it.
#include <string>

#include "clc/suite.hpp"

namespace fragpu {
namespace {

bool says(const clc::Kernel& kernel, std::string_view words) {
    return kernel.explain().find(words) != std::string::npos;
}

TEST(ClcChoice, AKernelNamesItsPlanAndWhyAnotherWasRuledOut) {
    const clc::Kernel count = kernel_of(R"(__kernel void count(__global int* out) {
        out[1 + atomic_inc(out)] = 7;
    })");
    EXPECT_EQ(count.plan(), "");
    const auto out = gpu().zeros<std::int32_t>(4);
    count.run(3, {out});
    EXPECT_EQ(out.read(), (Ints{3, 7, 7, 7}));
    EXPECT_TRUE(count.plan() == "general" || (has_compute() && count.plan() == "direct")) << count.plan();
    EXPECT_TRUE(says(count, concat("'count' runs on the ", count.plan(), " plan\n"))) << count.explain();
    EXPECT_TRUE(says(count, "  not inverted: it has an atomic operation (line 2)\n")) << count.explain();
}

TEST(ClcChoice, ALaunchThatTheLastPlanCannotTakeGetsAnotherAndTheFirstComesBack) {
    const clc::Kernel fill =
        kernel_of(R"(__kernel void fill(__global int* out, __global int* at, int is_mixed) {
        const int i = get_global_id(0);
        if (is_mixed) out[at[i]] = i; else out[i] = i;
    })");
    const auto out = gpu().zeros<std::int32_t>(3);
    const auto at = gpu().alloc(Ints{2, 0, 1});
    for (int launch = 0; launch < 7; ++launch) {
        const int is_mixed = launch == 2 || launch == 5;
        fill.run(3, {out, at, is_mixed});
        EXPECT_EQ(out.read(), (is_mixed != 0 ? Ints{1, 2, 0} : Ints{0, 1, 2})) << fill.explain();
        EXPECT_TRUE(is_mixed == 0 || fill.plan() != "inverted");
    }
    fill.run(3, {out, at, 0});
    EXPECT_NE(fill.plan(), "general") << fill.explain();
}

TEST(ClcChoice, AnUnknownPlanIsRefusedWithTheNamesOfTheOthers) {
    const WithVariable forced("FRAGPU_PLAN", "quickest");
    const clc::Kernel nothing = kernel_of("__kernel void nothing() {}");
    EXPECT_TRUE(fails_with(Errc::bad_argument, "'quickest'; it must be one of automatic, inverted, ",
                           [&] { nothing.run(1, {}); }));
}

}  // namespace
}  // namespace fragpu
