// The inverted plan, for launches whose arguments move in equal steps.
#include <gtest/gtest.h>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "clc/plan_table.hpp"
#include "conformance/spy.hpp"

namespace fragpu {
namespace {

/// Launches `body` for some values of k, on two matrices with rows of n words, and gives both or else the
/// error.
std::string outcome_of_steps(const char* plan, std::string_view body, int n, const std::vector<int>& steps,
                             const std::function<clc::WorkSize(int k)>& range) try {
    const WithVariable forced("FRAGPU_PLAN", plan);
    const clc::Kernel kernel =
        kernel_of(concat("kernel void step(global uint* a, global uint* b, int k, int n) {"
                         "const int x = get_global_id(0), y = get_global_id(1);",
                         body, '}'));
    const auto a = gpu().alloc(mixed_words(300 * static_cast<std::size_t>(n), 1));
    const auto b = gpu().alloc(mixed_words(300 * static_cast<std::size_t>(n), 2));
    for (const int k : steps) kernel.run(range(k), {a, b, k, n});
    std::uint64_t hash = 0;
    for (const MixedWords& words : {a.read(), b.read()}) {
        for (const std::uint32_t word : words) hash = (hash ^ word) * 1099511628211U;
    }
    return concat(hash);
} catch (const Error& error) {
    return concat("error: ", error.what());
}

void expect_steps_to_agree(std::string_view body, int n, const std::vector<int>& steps,
                           const std::function<clc::WorkSize(int k)>& range) {
    const std::string found = outcome_of_steps("inverted", body, n, steps, range);
    EXPECT_EQ(found, outcome_of_steps("general", body, n, steps, range)) << body;
    EXPECT_FALSE(found.starts_with("error")) << found;
}

TEST(InvertedSteps, FollowARowToEitherEndOfItsArray) {
    const auto row = [](int /*k*/) { return clc::WorkSize(256); };
    expect_steps_to_agree("if (x + k < n + 50) a[k * n + x + k - 50] += a[(k - 1) * n + x];", 252,
                          {294, 295, 296, 297, 298, 299, 296}, row);
    expect_steps_to_agree("if (x < n) a[k * n + x] += a[(k + 1) * n + x] * k;", 251,
                          {18, 15, 12, 9, 6, 3, 0, 10}, row);
}

TEST(InvertedSteps, LeaveOutTheItemsThatAShrinkingRangeLacks) {
    expect_steps_to_agree(
        "const int i = y + k + 1, j = x + k + 1;"
        "if (i < n && j < n) a[i * n + j] -= a[i * n + k] * a[k * n + j];",
        23, {0, 1, 2, 3, 4, 5, 6}, [](int k) {
            return clc::WorkSize(static_cast<std::size_t>(24 - 2 * k), static_cast<std::size_t>(20 - k));
        });
}

TEST(InvertedSteps, StoreAColumnAndAnElementOfADiagonal) {
    expect_steps_to_agree("a[x * n + k] += x + k; if (x == 7) b[k * n + k] += k;", 250, {0, 1, 2, 3, 4, 5},
                          [](int /*k*/) { return clc::WorkSize(300); });
}

TEST(InvertedSteps, ReadBackARowThatALoopHasSummed) {
    expect_steps_to_agree(
        "const int j = x + k + 1; if (j >= n) return;"
        "for (int i = 0; i < 20; ++i) b[k * n + j] += a[i * n + k] * a[i * n + j];"
        "for (int i = 0; i < 20; ++i) a[i * n + j] -= a[i * n + k] * b[k * n + j];",
        40, {0, 1, 2, 3}, [](int /*k*/) { return clc::WorkSize(64); });
}

TEST(InvertedSteps, StopAtTheFirstThatLeavesItsBuffer) {
    const auto outcome = [](const char* plan) {
        return outcome_of_steps(plan, "b[x] = a[k * n + x];", 8, {293, 294, 295, 296, 297, 298, 299, 300},
                                [](int /*k*/) { return clc::WorkSize(1); });
    };
    EXPECT_NE(outcome("inverted").find("reads element 2400 of 'a'"), std::string::npos);
}

TEST(InvertedSteps, CreateNothingOnceTheyAreUnderWay) {
    const WithVariable forced("FRAGPU_PLAN", "inverted");
    const clc::Kernel kernel = kernel_of(
        "kernel void step(global int* a, int k, int n) {"
        "    a[k * n + get_global_id(0)] += a[(k - 1) * n + k]; }");
    const auto array = gpu().alloc(Ints(256 * 300, 1));
    for (int k = 1; k < 5; ++k) kernel.run(256, {array, k, 256});
    const Spy<&gl::Functions::CreateProgram> programs(gpu());
    const Spy<&gl::Functions::GenTextures> textures(gpu());
    for (int k = 5; k < 100; ++k) kernel.run(256, {array, k, 256});
    EXPECT_EQ(programs.calls() + textures.calls(), 0);
    EXPECT_EQ(array.read()[99 * 256 + 17], 100);
}

}  // namespace
}  // namespace fragpu
