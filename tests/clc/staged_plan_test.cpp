#include <gtest/gtest.h>

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "clc/suite.hpp"

namespace fragpu {
namespace {

/// The body of a kernel that has the arrays `out` and `in` of 600 words, `n`, 24 words of local memory at
/// `tile`, the global ids `x` and `y`, and the local ones `i` and `j`. `WAIT` is a barrier.
struct Tiled {
    const char* name;
    const char* body;
    clc::WorkSize global = 32;
    clc::WorkSize local = 8;
    const char* words = "";  ///< Of the reason, if the plan declines.
};

const clc::WorkSize tiled_plane(12, 12), tiled_square(4, 4);

clc::Kernel tiled_kernel(std::string_view body) {
    return kernel_of(
        concat("#define WAIT barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);\n"
               "kernel void k(global uint* out, global uint* in, int n, local uint* tile) {\n"
               "const int x = get_global_id(0), y = get_global_id(1);\n"
               "const int i = get_local_id(0), j = get_local_id(1);\n",
               body, "\n}"));
}

GPUMemory<std::uint32_t> tiled_words(std::uint32_t seed) {
    std::vector<std::uint32_t> words(600);
    for (std::uint32_t& word : words) word = (seed = seed * 1664525 + 1013904223) >> 2U;
    return gpu().alloc(words);
}

/// What `out` holds afterwards, or else the error.
std::string tiled_outcome(const clc::Kernel& kernel, const Tiled& launch, const char* plan, int n = 10,
                          bool is_in_place = false) try {
    const WithVariable forced("FRAGPU_PLAN", plan);
    const auto out = tiled_words(1), in = tiled_words(2);
    kernel.run(launch.global, launch.local, {out, is_in_place ? out : in, n, clc::Local<std::uint32_t>{24}});
    return join(out.read());
} catch (const Error& error) {
    return concat("error: ", error.what());
}

std::string tiled_name(const testing::TestParamInfo<Tiled>& info) { return info.param.name; }

using StagedPlanTakes = testing::TestWithParam<Tiled>;

TEST_P(StagedPlanTakes, AndAgreesWithTheGeneralPlan) {
    const clc::Kernel kernel = tiled_kernel(GetParam().body);
    const std::string found = tiled_outcome(kernel, GetParam(), "staged");
    ASSERT_EQ(found.find("error"), std::string::npos) << found;
    EXPECT_EQ(found, tiled_outcome(kernel, GetParam(), "general"));
}

const Tiled staged_kernels[] = {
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
};

INSTANTIATE_TEST_SUITE_P(Clc, StagedPlanTakes, testing::ValuesIn(staged_kernels), tiled_name);

using StagedPlanDeclines = testing::TestWithParam<Tiled>;

TEST_P(StagedPlanDeclines, AndSaysWhy) {
    const std::string found = tiled_outcome(tiled_kernel(GetParam().body), GetParam(), "staged");
    EXPECT_NE(found.find("the staged plan cannot run"), std::string::npos) << found;
    EXPECT_NE(found.find(GetParam().words), std::string::npos) << found;
}

Tiled unstaged(const char* name, const char* body, const char* words) { return {name, body, 32, 8, words}; }

const Tiled unstaged_kernels[] = {
    unstaged("Reduction",
             "tile[i] = in[x]; for (int s = 4; s > 0; s /= 2) { WAIT if (i < s) tile[i] += tile[i + s]; }"
             "if (i == 0) out[x / 8] = tile[0];",
             "an earlier turn"),
    unstaged("LoadOutsideItsBuffer", "tile[i] = in[x + 59 * n]; WAIT out[x] = tile[7 - i];",
             "outside its buffer"),
    unstaged("PrefetchOutsideItsBuffer",
             "uint next = 0, sum = 0; for (int t = 0; t < n; ++t) {"
             "  tile[i] = next; WAIT next = in[x + 80 * t]; sum += tile[7 - i]; WAIT } out[x] = sum;",
             "outside its buffer"),
    unstaged("StoreOutsideTheTile", "tile[4 * i] = in[x]; WAIT out[x] = tile[0];", "which cells"),
    unstaged("ReadOutsideTheTile", "tile[i] = in[x]; WAIT out[x] = tile[i + 17];", "may read a cell"),
    unstaged("StaleCell",
             "uint sum = 0; for (int first = 0; first < n; first += 8) {"
             "  if (first + i < n) tile[i] = in[first + i]; WAIT sum += tile[7 - i]; WAIT } out[x] = sum;",
             "may read a cell"),
    unstaged("DivergentBarrier", "if (x >= n) return; tile[i] = in[x]; WAIT out[x] = tile[0];",
             "miss a barrier"),
    unstaged("UnevenRounds", "for (int k = i; k < n; k += 8) WAIT out[x] = 1;", "reaches a barrier together"),
    unstaged("StoresThatTakeManyTurns",
             "for (int k = 0; k <= 6 * n; ++k) { if (k % 2 == 0) tile[i] = in[x]; else tile[i] = 7; }"
             "WAIT out[x] = tile[7 - i];",
             "replace each other in later turns"),
    unstaged("NoBarrier", "tile[i] = in[x]; out[x] = tile[7 - i];", "since the last barrier"),
    unstaged("SourceOverwritten", "tile[i] = in[x]; WAIT in[x] = 0; out[x] = tile[i];", "holds some of it"),
    unstaged("ThroughGlobalMemory", "in[x] = x; WAIT out[x] = in[x ^ 1];", "written before a barrier"),
};

INSTANTIATE_TEST_SUITE_P(Clc, StagedPlanDeclines, testing::ValuesIn(unstaged_kernels), tiled_name);

TEST(StagedPlan, NoticesWhenALaunchBreaksWhatAnEarlierOneAssumed) {
    const Tiled wide{
        "", "tile[i] = in[x + n]; WAIT out[x] = 1; out[x + 32] = tile[(i + n) % get_local_size(0)];"};
    const Tiled narrow{"", "", 32, 4};
    const clc::Kernel kernel = tiled_kernel(wide.body);
    for (const Tiled* launch : {&wide, &narrow})
        EXPECT_EQ(tiled_outcome(kernel, *launch, "staged"), tiled_outcome(kernel, *launch, "general"));
    EXPECT_EQ(tiled_outcome(kernel, wide, "staged", 3), tiled_outcome(kernel, wide, "general", 3));
    EXPECT_NE(tiled_outcome(kernel, wide, "staged", 3, true).find("holds some of it"), std::string::npos);
}

TEST(StagedPlan, NamesTheItemOfAFaultThatIsItsOwn) {
    const Tiled launch{"", "tile[i] = in[x]; WAIT out[x] = in[(tile[7 - i] & 1) + (x == 13 ? 60 * n : 0)];"};
    const clc::Kernel kernel = tiled_kernel(launch.body);
    const std::string found = tiled_outcome(kernel, launch, "staged");
    EXPECT_NE(found.find("work-item 13 of 'k' reads element 60"), std::string::npos) << found;
    EXPECT_EQ(found, tiled_outcome(kernel, launch, "general"));
}

}  // namespace
}  // namespace fragpu
