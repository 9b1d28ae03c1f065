// A launch that touches one row of a large array does not copy the array, on any plan that uses textures.
#include <gtest/gtest.h>

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "clc/suite.hpp"

namespace fragpu {
namespace {

/// Its GPU has no room for a second array of that size.
class OneRow : public testing::Test {
protected:
    static constexpr std::size_t size = 1U << 18U, first = 100'000;

    /// Two groups of 8 items run the body, in which `row` is at the element `first`.
    void launch(const char* plan, std::string_view body, int index = 0) {
        const WithVariable forced("FRAGPU_PLAN", plan);
        const clc::Program program(
            limited,
            concat("#define WAIT barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);\n"
                   "kernel void k(global float* all, global int* small) { local float tile[8];\n"
                   "const int me = get_local_id(0), x = get_global_id(0); global float* row = all + ",
                   first, ";\n", body, '}'));
        program.kernel("k").run(16, 8, {array, limited.alloc(Ints{index})});
    }

    std::vector<float> expected = counting<float>(size, 0);
    const GPU limited{{.memory_limit = size * sizeof(float) * 7 / 4}};
    const GPUMemory<float> array = limited.alloc(expected);
};

TEST_F(OneRow, IsReversedInPlace) {
    for (const char* plan : {"staged", "phases", "groups"})
        launch(plan, "tile[me] = row[x]; WAIT row[x] = tile[7 - me];");
    for (std::size_t at = 0; at < 16; ++at) expected[first + at] = static_cast<float>(first + (at ^ 7U));
    EXPECT_TRUE(array.read() == expected);
}

TEST_F(OneRow, IsWrittenBySeveralPhases) {
    launch("phases", "row[x] = x; WAIT const float other = row[x ^ 1]; WAIT row[x] += 10 * other;");
    for (std::size_t at = 0; at < 16; ++at) expected[first + at] = static_cast<float>(at + 10 * (at ^ 1U));
    EXPECT_TRUE(array.read() == expected);
}

TEST_F(OneRow, IsPutBackIfALaterPhaseFails) {
    EXPECT_ERROR(
        unsupported, "cannot run",
        launch("phases", "tile[me] = row[x] = 1; WAIT row[x + 8] = 2; WAIT row[x] = tile[*small];", 8));
    EXPECT_TRUE(array.read() == expected);
}

TEST_F(OneRow, IsWrittenBesideAGroupsAtomics) {
    launch("groups", "WAIT if (me == 0) { row[x] = 5; atomic_inc(small); }");
    expected[first] = expected[first + 8] = 5;
    EXPECT_TRUE(array.read() == expected);
}

TEST(ManyPhases, KeepNoMoreThanAFewCopiesOfTheirArray) {
    constexpr std::size_t size = 1U << 16U, part = size / 4;
    constexpr int steps = 64;
    const GPU limited({.memory_limit = size * sizeof(float) * 8});
    const auto array = limited.zeros<float>(size);
    const WithVariable forced("FRAGPU_PLAN", "phases");
    const clc::Program program(limited, R"(kernel void k(global float* a, int steps) {
        const int x = get_global_id(0);
        for (int step = 0; step < steps; ++step) {
            const float other = a[x ^ 1];
            barrier(CLK_GLOBAL_MEM_FENCE);
            a[x] = other + 1;
            barrier(CLK_GLOBAL_MEM_FENCE);
        }
    })");
    program.kernel("k").run(part, 64, {array, steps});
    std::vector<float> expected(part, steps);
    expected.resize(size);
    EXPECT_TRUE(array.read() == expected);
}

}  // namespace
}  // namespace fragpu
