#include <gtest/gtest.h>

#include <cstdint>
#include <string>
#include <utility>

#include "clc/plan_table.hpp"

namespace fragpu {
namespace {

/// A case has the arrays `out` and `in` of 600 words, `n`, 24 words of local memory at `tile`, the global ids
/// `x` and `y`, and the local ones `i` and `j`. `WAIT` is a barrier.
PlanTable staged_table(int n = 10, bool is_in_place = false) {
    return {"staged",
            "#define WAIT barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);\n"
            "kernel void k(global uint* out, global uint* in, int n, local uint* tile) {\n"
            "const int x = get_global_id(0), y = get_global_id(1);\n"
            "const int i = get_local_id(0), j = get_local_id(1);\n",
            32, 8, [=](const clc::Kernel& kernel, const clc::WorkSize& global, const clc::WorkSize& local) {
                const auto out = gpu().alloc(mixed_words(600, 1)), in = gpu().alloc(mixed_words(600, 2));
                kernel.run(global, local, {out, is_in_place ? out : in, n, clc::Local<std::uint32_t>{24}});
                return join(out.read());
            }};
}

const clc::WorkSize tiled_plane(12, 12), tiled_square(4, 4);

using StagedPlanTakes = testing::TestWithParam<PlanCase>;

TEST_P(StagedPlanTakes, AndAgreesWithTheGeneralPlan) { staged_table().expect_agreement(GetParam()); }

const PlanCase staged_kernels[] = {
    {"HaloWithOtherGuards",
     "tile[i + 1] = x < 3 * n ? in[x] : 7; if (i == 0) tile[0] = x > 0 ? in[x - 1] : 8;"
     "if (i == get_local_size(0) - 1) tile[i + 2] = in[min(x + 1, n)];"
     "WAIT out[x] = tile[i] + 3 * tile[i + 1] + 5 * tile[i + 2];"},
    {"StoresThatTakeTurns",
     "for (int k = 0; k <= n; ++k) { if (k % 2 == 0) tile[i] = in[x]; else tile[i] = 7; }"
     "WAIT out[x] = tile[7 - i];"},
    {"RadiusAsAnArgument",
     "for (int c = i; c < 8 + n; c += 8) tile[c] = in[x - i + c] * 3; WAIT "
     "uint sum = 0; for (int k = 0; k <= n; ++k) sum = 3 * sum + tile[i + k]; out[x] = sum;"},
    {"RaggedProduct",
     "local uint a[4][5], b[4][4]; uint sum = 0; for (int t = 0; t < (n + 3) / 4; ++t) {"
     "  if (y < n && 4 * t + i < n) a[j][i] = in[y * n + 4 * t + i]; else a[j][i] = 0;"
     "  b[j][i] = 0; if (x < n && 4 * t + j < n) b[j][i] = in[(n + 4 * t + j) * n + x];"
     "  WAIT for (int k = 0; k < 4; ++k) sum += a[j][k] * b[k][i]; WAIT }"
     "if (x < n && y < n) out[y * n + x] = sum;",
     tiled_plane, tiled_square},
    {"PairsOfVectorsWithAShortLastTile",
     "local uint2 pairs[8]; uint sum = 0; for (int first = 0; first < n; first += 8) {"
     "  if (first + i < n) pairs[i] = vload2(first + i, in);"
     "  WAIT for (int k = 0; k < min(8, n - first); ++k) sum += pairs[k].x * x + pairs[k].y; WAIT }"
     "out[x] = sum;"},
    {"Transpose",
     "tile[5 * j + i] = in[12 * y + x]; WAIT out[12 * (x - i + j) + y - j + i] = tile[5 * i + j];",
     tiled_plane, tiled_square},
    {"SeparableFilterLoadedAsOneRow",
     "local uint raw[6][6]; for (int c = 4 * j + i; c < 36; c += 16)"
     "  raw[c / 6][c % 6] = in[clamp(y - j + c / 6 - 1, 0, n) * 12 + clamp(x - i + c % 6 - 1, 0, n)];"
     "WAIT for (int r = j; r < 6; r += 4) tile[4 * r + i] = raw[r][i] + 2 * raw[r][i + 1] + raw[r][i + 2];"
     "WAIT out[12 * y + x] = tile[4 * j + i] - tile[4 * j + i + 8];",
     tiled_plane, tiled_square},
    {"IrregularOrderOfBytesAndDoubles",
     "local uchar bytes[8]; local double reals[8]; bytes[i * 5 % 8] = in[x]; reals[7 - i] = in[x] * 0.5; "
     "WAIT "
     "out[x] = bytes[i] + (uint)reals[(i + 1) % 8];"},
    {"TableThatTheDataIndexes", "tile[i] = in[i + n]; tile[i + 8] = i * i; WAIT out[x] = tile[in[x] & 15];"},
    {"CellsThatNothingFills", "if (x < n) tile[i] = in[x]; WAIT out[x] = tile[i + 1];"},
    {"InPlace", "tile[i] = out[x]; WAIT out[x] = tile[7 - i] + 1;"},
    {"PrefetchedTileThatOutlastsItsLoop",
     "uint next = in[x], sum = 0; int t = 0; do {"
     "  tile[i] = next; WAIT next = in[x + 32 * ++t]; sum = 3 * sum + tile[7 - i]; WAIT } while (t < n);"
     "tile[i] = next + t; WAIT out[x] = sum + tile[2];"},
    {"StoresInEachRound",
     "if (x >= 4 * n) return; for (int r = 0; r < n; ++r) {"
     "  tile[i] = in[32 * r + x]; WAIT out[32 * r + x] = tile[i ^ 1]; WAIT }"},
    {"ResultThatReadsAnother",
     "tile[i] = in[x]; WAIT for (int r = 1; r < 3; ++r) out[x + 4 * n * r] = out[x + 4 * n * (r - 1)] + "
     "tile[r];"},
    {"BlockOfSumsWithNoTile",
     "uint sums[4] = {0}; for (int k = 0; k < n; ++k) for (int r = 0; r < 4; ++r)"
     "  sums[r] += in[k + r / 2 * n] * in[32 * k + 2 * x + r % 2];"
     "for (int r = 0; r < 4; ++r) out[r / 2 * 7 * n + 2 * x + r % 2] = sums[r];"},
    {"RowsThatSeveralStoresFill",
     "for (int r = 0; r < 3; ++r) tile[8 * r + i] = x + r < 3 * n ? in[r * n + x] : 5; WAIT "
     "out[x] = tile[i / 3 * 8 + 1]; out[x + 4 * n] = tile[i / 3 * 8 + 2];"},
    {"ResultsInOnePlace", "tile[i] = in[x]; WAIT out[x] += tile[0]; out[x + n - 10] += tile[1];"},
    failing("FaultThatIsAnItemsOwn",
            "tile[i] = in[x]; WAIT out[x] = in[(tile[7 - i] & 1) + (x == 13 ? 60 * n : 0)];",
            "work-item 13 of 'k' reads element 60"),
    failing(
        "FaultInOneOfSeveralResults",
        "tile[i] = in[x]; WAIT out[x] = tile[0] + in[x + 500]; out[x + 32] = tile[1] + in[x + 500 + 7 * n];",
        "work-item 30 of 'k' reads element 600"),
};

INSTANTIATE_TEST_SUITE_P(Clc, StagedPlanTakes, testing::ValuesIn(staged_kernels), name_of_case);

using StagedPlanDeclines = testing::TestWithParam<PlanCase>;

TEST_P(StagedPlanDeclines, AndSaysWhy) { staged_table().expect_refusal(GetParam()); }

const PlanCase unstaged_kernels[] = {
    failing("Reduction",
            "tile[i] = in[x]; for (int s = 4; s > 0; s /= 2) { WAIT if (i < s) tile[i] += tile[i + s]; }"
            "if (i == 0) out[x / 8] = tile[0];",
            "an earlier turn"),
    failing("LoadOutsideItsBuffer", "tile[i] = in[x + 59 * n]; WAIT out[x] = tile[7 - i];",
            "outside its buffer"),
    failing("PrefetchOutsideItsBuffer",
            "uint next = 0, sum = 0; for (int t = 0; t < n; ++t) {"
            "  tile[i] = next; WAIT next = in[x + 80 * t]; sum += tile[7 - i]; WAIT } out[x] = sum;",
            "outside its buffer"),
    failing("StoreOutsideTheTile", "tile[4 * i] = in[x]; WAIT out[x] = tile[0];", "which cells"),
    failing("ReadOutsideTheTile", "tile[i] = in[x]; WAIT out[x] = tile[i + 17];", "may read a cell"),
    failing("StaleCell",
            "uint sum = 0; for (int first = 0; first < n; first += 8) {"
            "  if (first + i < n) tile[i] = in[first + i]; WAIT sum += tile[7 - i]; WAIT } out[x] = sum;",
            "may read a cell"),
    failing("DivergentBarrier", "if (x >= n) return; tile[i] = in[x]; WAIT out[x] = tile[0];",
            "miss a barrier"),
    failing("UnevenRounds", "for (int k = i; k < n; k += 8) WAIT out[x] = 1;", "reaches a barrier together"),
    failing("StoresThatTakeManyTurns",
            "for (int k = 0; k <= 6 * n; ++k) { if (k % 2 == 0) tile[i] = in[x]; else tile[i] = 7; }"
            "WAIT out[x] = tile[7 - i];",
            "replace each other in later turns"),
    failing("NoBarrier", "tile[i] = in[x]; out[x] = tile[7 - i];", "since the last barrier"),
    failing("SourceOverwritten", "tile[i] = in[x]; WAIT in[x] = 0; out[x] = tile[i];", "holds some of it"),
    failing("ThroughGlobalMemory", "in[x] = x; WAIT out[x] = in[x ^ 1];", "written before a barrier"),
};

INSTANTIATE_TEST_SUITE_P(Clc, StagedPlanDeclines, testing::ValuesIn(unstaged_kernels), name_of_case);

TEST(StagedPlan, NoticesWhenALaunchBreaksWhatAnEarlierOneAssumed) {
    const PlanCase wide{
        "", "tile[i] = in[x + n]; WAIT out[x] = 1; out[x + 32] = tile[(i + n) % get_local_size(0)];"};
    const PlanCase narrow{"", "", 32, 4};
    const clc::Kernel kernel = staged_table().kernel(wide.body);
    for (const auto& [launch, n] : {std::pair(wide, 10), {narrow, 10}, {wide, 3}}) {
        EXPECT_EQ(staged_table(n).outcome(kernel, launch, "staged"),
                  staged_table(n).outcome(kernel, launch, "general"));
    }
    EXPECT_NE(staged_table(3, true).outcome(kernel, wide, "staged").find("holds some of it"),
              std::string::npos);
}

// Unless each result had an item of its own, these would be in too many places for the inverted plan.
TEST(StagedPlan, GivesEachResultOfABlockOnlyItsOwnWork) {
    const PlanCase block{"",
                         "uint sums[6][3] = {0}; for (int t = 0; t < n; t += 2) {"
                         "  tile[4 * j + i] = in[n * (6 * y - 2 * j + i) + t]; WAIT"
                         "  for (int r = 0; r < 6; ++r) for (int c = 0; c < 3; ++c) sums[r][c] += tile[r] * "
                         "in[t + x + 8 * c]; WAIT }"
                         "for (int r = 0; r < 6; ++r) for (int c = 0; c < 3; ++c) {"
                         "  global uint* to = out + (6 * y + r) * (n + 14) + 3 * (x - i) + 4 * c + i;"
                         "  if (6 * y + r < 2 * n) *to = n > 3 ? *to + sums[r][c] : 1; }",
                         clc::WorkSize(8, 4), clc::WorkSize(4, 2)};
    staged_table().expect_agreement(block);
}

}  // namespace
}  // namespace fragpu
