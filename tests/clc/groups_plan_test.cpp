// The plan that runs a work-group in one fragment.
#include <gtest/gtest.h>

#include <cstdint>
#include <numeric>
#include <vector>

#include "clc/plan_table.hpp"

namespace fragpu {
namespace {

/// A case has the arrays `out` and `in` of 200 words, the local arrays `s` and `extra` of 32 and 8, the
/// number `n`, which is 5, and the ids `me`, `group` and `i`. A RESULT fills a texel, which is quick to
/// compile.
const PlanTable groups_table{
    "groups",
    "#define WAIT barrier(CLK_LOCAL_MEM_FENCE)\n#define RESULT ((global uint4*)out)[group]\n"
    "kernel void k(global uint* out, global const uint* in, local uint* extra, int n) { local uint s[32];\n"
    "const int size = get_local_size(0) * get_local_size(1),"
    "group = get_group_id(0) + get_num_groups(0) * get_group_id(1),"
    "me = get_local_id(0) + get_local_size(0) * get_local_id(1), i = group * size + me;\n",
    96, 16, [](const clc::Kernel& kernel, const clc::WorkSize& global, const clc::WorkSize& local) {
        std::vector<std::uint32_t> words(200);
        for (std::uint32_t at = 0; at < words.size(); ++at) words[at] = at * 2654435761U;
        const auto out = gpu().alloc(words);
        kernel.run(global, local, {out, gpu().alloc(words), clc::Local<std::uint32_t>{8}, 5});
        return join(out.read());
    }};

using GroupsPlanTakes = testing::TestWithParam<PlanCase>;

TEST_P(GroupsPlanTakes, AndAgreesWithTheGeneralPlan) { groups_table.expect_agreement(GetParam()); }

const std::vector<PlanCase> teamworks = {
    {"OneCounterForTwoLoops",
     "if (i >= 16 * n) return; int k; uint sum = 0; for (k = i; k < 40 * n; k += get_global_size(0)) sum += "
     "in[k]; s[me] = sum;"
     "for (k = 1; k < size; k *= 2) { WAIT; if ((me & (2 * k - 1)) == 0) s[me] += s[me + k]; }"
     "WAIT; RESULT = s[0] + k;"},
    {"CountsWithAtomics",
     "if (me < 8) extra[me] = 7; WAIT; const uint x = in[i]; atomic_inc(extra + (x >> 30));"
     "atomic_min((local int*)extra + 4, (int)x); atomic_max(extra + 5, x); atomic_xor(extra + 6, x);"
     "atomic_cmpxchg(extra + 7, me == n ? 7 : 1, x); WAIT; if (me < 8) out[8 * group + me] += extra[me];"},
    {"ValuesAndArraysAcrossBarriers",
     "const uint own = in[i]; uint sum = 0, kept[3];"
     "for (int k = 0; k <= min(group, 2); ++k) { kept[k] = own + sum; s[me] = own >> k; WAIT;"
     "if (me >= n - k && me <= n + 4) sum += s[me - 1] + kept[me & k]; WAIT; }"
     "if (me == n + group - 3) RESULT = sum + own;"},
    {"BytesInAPlane",
     "((local uchar*)s)[me * 5 % 12] = in[i]; WAIT; if (group == 2) return;"
     "if (get_local_id(1) > 1) s[8 + get_local_id(0)] = ((local ushort*)s)[get_local_id(0) + 1]; WAIT;"
     "if (me != 6) return; RESULT = s[8] - s[9] + s[11] * get_global_id(1);",
     clc::WorkSize(8, 9), clc::WorkSize(4, 3)},
    {"MemoryEndsALoop",
     "uint x = in[i] >> 26, turns = 0; for (int k = me; k < 16 * n; k += size) { WAIT; ++turns; }"
     "do { WAIT; s[0] = 0; WAIT; for (int k = 0; k < n - 3; ++k) x /= 2;"
     "if (x > 0) atomic_or(s, 1); ++turns; WAIT; } while (s[0] != 0); if (me == size - 1) RESULT = turns;"},
};

INSTANTIATE_TEST_SUITE_P(Kernels, GroupsPlanTakes, testing::ValuesIn(teamworks), name_of_case);

using GroupsPlanDeclines = testing::TestWithParam<PlanCase>;

TEST_P(GroupsPlanDeclines, AndSaysWhy) { groups_table.expect_refusal(GetParam()); }

const std::vector<PlanCase> unfit_teamworks = {
    failing("DivergentBarrier", "if (i > 16 * n) return; WAIT; if (me == 0) RESULT = 1;",
            "a work-item failed"),
    failing("UsedAtomic", "out[1 + i] = atomic_inc(out);",
            "the order of its atomics on global memory may matter"),
    failing("TwoKindsOfAtomic", "atomic_inc(out); atomic_xor(out, i);", "the order of its atomics"),
    failing("InStep", "volatile local uint* v = s; v[me] = i; out[i] = v[me ^ 1];", "volatile memory"),
    failing("Misaligned", "s[me] = i; WAIT; RESULT = *(local uint*)((local char*)s + n);",
            "a work-item failed"),
};

INSTANTIATE_TEST_SUITE_P(Kernels, GroupsPlanDeclines, testing::ValuesIn(unfit_teamworks), name_of_case);

TEST(GroupsPlan, SumsGroupsOfAnySizeAndLeavesAFaultToBeNamedByItsItem) {
    const clc::Kernel sum = kernel_of(R"(kernel void sum(global int* out, global const int* x, local int* s) {
        const int me = get_local_id(0);
        s[me] = x[get_global_id(0)];
        for (int step = get_local_size(0) / 2; step > 0; step /= 2) {
            barrier(CLK_LOCAL_MEM_FENCE);
            if (me < step) s[me] += s[me + step];
        }
        if (me == 0) out[get_group_id(0)] = s[0];
    })");
    Ints values(128);
    std::iota(values.begin(), values.end(), 0);
    const auto x = gpu().alloc(values);
    const auto out = gpu().zeros<std::int32_t>(4);
    {
        const WithVariable forced("FRAGPU_PLAN", "groups");
        sum.run(128, 32, {out, x, clc::Local<int>{32}});
        EXPECT_EQ(out.read(), (Ints{496, 1520, 2544, 3568}));
        sum.run(2, 1, {out, x, clc::Local<int>{1}});
        EXPECT_EQ(out.read(), (Ints{0, 1, 2544, 3568}));
    }
    EXPECT_TRUE(fails_with(Errc::check_failed, "work-item 128 of 'sum' reads element 128 of 'x'", [&] {
        sum.run(160, 32, {gpu().zeros<std::int32_t>(5), x, clc::Local<int>{32}});
        gpu().finish();
    }));
}

TEST(GroupsPlan, FoldsEachGroupsAtomicsIntoGlobalMemory) {
    const WithVariable forced("FRAGPU_PLAN", "groups");
    const clc::Kernel tally = kernel_of(R"(kernel void tally(global int* counts, global int* most, int bins) {
        const int i = get_global_id(1) * get_global_size(0) + get_global_id(0);
        atomic_inc(counts + i % bins);
        if (get_local_id(0) == 1) atomic_max(most, -5 - i);
    })");
    const auto counts = gpu().alloc(Ints{1, 2, 3, 4, 5, 6, 7});
    const auto most = gpu().alloc(Ints{-100, -200});
    tally.run({100, 30}, {2, 1}, {counts, most, 6});
    EXPECT_EQ(counts.read(), (Ints{501, 502, 503, 504, 505, 506, 7}));
    EXPECT_EQ(most.read(), (Ints{-6, -200}));
    EXPECT_TRUE(fails_with(Errc::unsupported, "a work-item failed", [&] {
        tally.run({100, 30}, {2, 1}, {counts, most, 8});
    }));
    EXPECT_EQ(counts.read(), (Ints{501, 502, 503, 504, 505, 506, 7}));
    EXPECT_TRUE(fails_with(Errc::unsupported, "passed twice", [&] { tally.run(2, 2, {counts, counts, 6}); }));
}

}  // namespace
}  // namespace fragpu
