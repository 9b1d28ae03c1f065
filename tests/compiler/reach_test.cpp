// What the host can show of a run's reads and loops.
#include <gtest/gtest.h>

#include "compile.hpp"
#include "compiler/analysis/reach.hpp"

namespace fragpu::compiler {
namespace {

/// Of `statements` in a kernel of `size` elements, with a flat array of 100 and one of 10 x 20.
Reach reach_of(std::string_view statements, double n, std::size_t size = 10) {
    const Compiled kernel("float a[], float b[][], int n",
                          concat("float gpu(int i) { float sum = 0.0; ", statements, " return sum; }"));
    const std::array numbers = {n};
    const std::array<Given, 4> given = {{{.shape = 100}, {.shape = {10, 20}}, {numbers}, {.shape = size}}};
    return ReachFinder(kernel.plan.element, 1).find(given);
}

TEST(Reach, AReadIsInsideUpToTheLastArgumentThatKeepsItSo) {
    const std::vector<std::pair<const char*, double>> greatest = {
        {"sum = a(i + n);", 90},
        {"sum = a(i - n + 50);", 50},
        {"sum = a(i * n);", 11},
        {"sum = a(i % n * 20);", 5},
        {"sum = a(i < 3 ? 0 : n);", 99},
        {"sum = a(min(i, 2) + n);", 97},
        {"for (int k = 0; k < n; ++k) sum += a(k);", 100},
        {"for (int k = 0; k <= n; ++k) sum += a(k);", 99},
        {"for (int k = n; k >= 0; --k) sum += a(k);", 99},
        {"for (int k = 0; k > -n; --k) sum += a(k + 30);", 31},
        {"for (int k = 0; k < n; ++k) sum += a(i * n + k);", 10},
        {"for (int j = 0; j < n; ++j) for (int k = j + 1; k < n; ++k) sum += a(k - 1);", 101},
    };
    for (const auto& [statements, n] : greatest) {
        EXPECT_EQ(reach_of(statements, n).overruns[0], 0U) << statements;
        EXPECT_EQ(reach_of(statements, n + 1).overruns[0], 1U) << statements;
    }
}

TEST(Reach, EachAxisHasItsOwnVerdict) {
    const char* statements = "for (int k = 0; k < n; ++k) sum += b(i, k);";
    EXPECT_EQ(reach_of(statements, 20).overruns[1], 0U);
    EXPECT_EQ(reach_of(statements, 20, 11).overruns[1], 1U);
    EXPECT_EQ(reach_of(statements, 21).overruns[1], 2U);
}

TEST(Reach, WhatItCannotFollowMayBeOutside) {
    for (const char* statements : {
             "sum = a(int(b(0, 0)));",
             "sum = a(i * n * 1000000000);",
             "for (int k = 0; k < int(b(0, 0)); ++k) sum += a(k);",
             "for (int k = 0, at = 0; k < n; ++k, at += 50) sum += a(at);",
             "int k = 0; for (; k < n; ++k) sum += b(0, k); sum += a(k + 97);",
             "for (int k = 0; sum += a(k + 97), k < n; ++k) {}",
             "for (int k = 0; k < n; ++k) { sum += a(k); if (sum < 0.0) k -= 2; }",
             "int at = 0; if (b(0, 0) > 0.0) for (int k = 0; k < n; ++k) at += 50; sum = a(at);",
         })
        EXPECT_EQ(reach_of(statements, 3).overruns[0], 1U) << statements;
}

TEST(Reach, ALoopIsLongByItsTurnsAndNotByItsPlace) {
    EXPECT_TRUE(reach_of("for (int k = 0; k < n; ++k) sum += a(k);", 500).has_long_loop);
    EXPECT_FALSE(reach_of("for (int k = 0; k < n; k += 10) sum += a(k);", 500).has_long_loop);
    EXPECT_FALSE(reach_of("for (int k = i - n; k < i + n; ++k) sum += a(k);", 5, 5000).has_long_loop);
}

}  // namespace
}  // namespace fragpu::compiler
