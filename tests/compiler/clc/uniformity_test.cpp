#include "compiler/clc/uniformity.hpp"

#include <gtest/gtest.h>

#include <optional>
#include <string>
#include <vector>

#include "compiler/clc/front_end.hpp"
#include "compiler/compile.hpp"

namespace fragpu::compiler::clc {
namespace {

/// How much it varies whether the one barrier in a kernel's body is reached.
Varies reach_of_barrier(const std::string& body, const Assumptions& assumptions = {}) {
    const auto unit = build(std::vector{SourceFile{
        .text = "kernel void k(global int* x, local int* s, int n) { const int me = get_local_id(0);" + body +
                "}"}});
    const Entry entry = lower(*unit, *unit->kernels.back(), libraries_for(es30).choose(false));
    const Uniformity uniformity(entry, assumptions);
    ir::Value barrier = nullptr;
    walk(entry.code.body, [&](const ir::Instruction& each) {
        if (each.op == ir::Op::barrier) barrier = &each;
    });
    const Varies reach = uniformity.reach_of(barrier);
    EXPECT_EQ(uniformity.doubtful_barrier(),
              reach == Varies::by_item ? std::optional(barrier->offset) : std::nullopt);
    return reach;
}

TEST(ClcUniformity, ArgumentsAloneAreKnownToTheHost) {
    for (const char* body :
         {"for (int k = get_local_size(0); k > n; k /= 2) { barrier(1); if (me < k) ++s[me]; }",
          "int k; for (k = me; k < n; ++k) ++x[k]; for (k = 0; k < n; ++k) barrier(1);"})
        EXPECT_EQ(reach_of_barrier(body), Varies::never) << body;
}

TEST(ClcUniformity, AGroupSharesItsIdAndWhatItLoadsFromOneAddress) {
    for (const char* body :
         {"if (get_group_id(1) == n) return; barrier(1);", "while (x[n] < s[0]) barrier(1);"})
        EXPECT_EQ(reach_of_barrier(body), Varies::by_group) << body;
}

TEST(ClcUniformity, ItemsDifferThroughValuesAndThroughControl) {
    for (const char* body :
         {"if (me > n) return; barrier(1);",
          "for (int k = 0; k < n; ++k) { barrier(1); if (x[me + k]) break; }",
          "int k = 0; while (x[me + k]) ++k; if (k > 1) barrier(1);",
          "int a = 0; if (me == 1) a = x[0]; if (a) barrier(1);",
          "int a = 0, b = 0; for (int k = 0; k < n; ++k) { if (a) barrier(1); a = b; b = me; }",
          "int row[4] = {0}; row[me % 4] = 1; if (row[n]) barrier(1);",
          "if (atomic_inc(s) == 0) barrier(1);"})
        EXPECT_EQ(reach_of_barrier(body), Varies::by_item) << body;
}

TEST(ClcUniformity, AssumptionsDecideTheRest) {
    const std::string polls = "s[me] = n; if (s[0]) barrier(1);";
    EXPECT_EQ(reach_of_barrier(polls), Varies::by_group);
    EXPECT_EQ(reach_of_barrier(polls, {.has_no_races = false}), Varies::by_item);
    EXPECT_EQ(reach_of_barrier("if (get_global_id(1) < n) barrier(1);", {.is_flat = {false, true, true}}),
              Varies::by_group);
}

}  // namespace
}  // namespace fragpu::compiler::clc
