// What the schedules of plain kernels share, seen in their loops and fetches.
#include <gtest/gtest.h>

#include "compile.hpp"
#include "compiler/analysis/cost.hpp"
#include "compiler/schedule.hpp"

namespace fragpu::compiler {
namespace {

constexpr Room roomy{.elements = 16, .parts = 4, .is_tall = true, .is_wide = true};
constexpr Room one_texel{.elements = 4};
constexpr Target on_processor{.version = 430, .doubles = true, .software = true};

/// The schedule of a run in which every measure, and each side of the result, is `measure`.
struct Scheduled : Compiled {
    Scheduled(std::string_view parameters, std::string_view source, Room room, std::int64_t measure = 400,
              const Target& device = on_processor)
        : Compiled(parameters, source, {.target = device}) {
        const auto side = static_cast<std::size_t>(measure);
        const std::vector<std::int64_t> measures(kernel->parameters.size(), measure);
        Variant wanted = base_variant(plan, {.compute = !device.software, .tuning = Method::Tuning::on},
                                      {4096, side}, measures);
        wanted.outputs = {{0, module->results[0].element}};
        wanted.room = room;
        schedule = choose_schedule(plan, wanted, target, kernel->parameters);
    }

    static bool only_finishes(const ir::Instruction& each) {
        return each.op == ir::Op::loop && each.number == ir::finishing_loop;
    }

    /// This and fetches() leave out a loop that only finishes another's turns.
    std::size_t loops() const {
        std::size_t found = loops_in(schedule.code.body);
        walk(schedule.code.body,
             [&](const ir::Instruction& each) { found -= only_finishes(each) ? 1U : 0U; });
        return found;
    }

    /// Those that are inside so many loops.
    std::size_t fetches(int depth) const { return fetches_in(schedule.code.body, depth); }

    static std::size_t fetches_in(const ir::Block& block, int depth) {
        std::size_t found = 0;
        for (const ir::Instruction* each : block) {
            if (only_finishes(*each)) continue;
            found += each->op == ir::Op::fetch && depth == 0 ? 1 : 0;
            for (const ir::Block& inner : each->blocks)
                found += fetches_in(inner, each->op == ir::Op::loop ? depth - 1 : depth);
        }
        return found;
    }

    Schedule schedule;
};

std::string summing(std::string_view indices, std::string_view loops) {
    return concat("float gpu(", indices, ") { float sum = 0.0; ", loops, " return sum; }");
}

const std::string product = summing("int y, int x", "for (int k = 0; k < n; ++k) sum += a(y, k) * b(k, x);");

TEST(Schedules, AProductFetchesEightTexelsFor64Terms) {
    const Scheduled kernel("float a[m][n], float b[n][p]", product, roomy);
    EXPECT_EQ(kernel.schedule.variant.tile, (Tile{4, 4}));
    EXPECT_EQ(kernel.loops(), 1U);
    EXPECT_EQ(kernel.fetches(1), 8U);
}

TEST(Schedules, AnOddWalkCarriesItsLastTexelToTheNextTurn) {
    const std::string row_sum = summing("int i", "for (int k = 0; k < n; ++k) sum += a(i, k);");
    const Scheduled kernel("float a[m][n]", row_sum, one_texel, 401);
    EXPECT_EQ(kernel.fetches(0), 3U);  // The first of the four rows is aligned.
    EXPECT_EQ(kernel.fetches(1), 4U);
}

TEST(Schedules, AFlatIndexThatIsDividedHasRows) {
    for (const char* column : {"i % n", "i - i / n * n"}) {
        const std::string loop =
            concat("for (int k = 0; k < n; ++k) sum += a(i / n * n + k) * b(k * n + (", column, "));");
        const Scheduled kernel("float a[], float b[], int n", summing("int i", loop), roomy);
        EXPECT_EQ(kernel.schedule.variant.tile, (Tile{4, 4})) << column;
        EXPECT_EQ(kernel.fetches(1), 8U) << column;
    }
}

TEST(Schedules, AUniformOffsetCostsOneFetchOrTwo) {
    const char* source = "float gpu(int i) { return a(i - n); }";
    EXPECT_EQ(Scheduled("float a[], int n", source, one_texel, 400).fetches(0), 1U);
    EXPECT_EQ(Scheduled("float a[], int n", source, one_texel, 401).fetches(0), 2U);
}

TEST(Schedules, HalvedIndicesShareFetches) {
    EXPECT_EQ(
        Scheduled("float a[][]", "float gpu(int y, int x) { return a(y / 2, x / 2); }", one_texel).fetches(0),
        1U);
}

TEST(Schedules, CountersThatDifferByTheLaneShareALoop) {
    const Scheduled kernel("float a[], int r",
                           summing("int i", "for (int k = i - r; k <= i + r; ++k) sum += a(k);"), one_texel);
    EXPECT_EQ(kernel.loops(), 1U);
    EXPECT_EQ(kernel.fetches(1), 1U);
}

TEST(Schedules, LanesThatLeaveEarlyWaitForTheOthers) {
    const std::string search =
        summing("int i", "for (int k = 0; k < size_of(a); ++k) { if (a(k) > i) break; sum += a(k); }");
    const Scheduled kernel("float a[]", search, one_texel);
    EXPECT_EQ(kernel.loops(), 1U);
    EXPECT_EQ(kernel.fetches(1), 1U);
}

TEST(Schedules, AClampedRunAddsAFetchForEachEdge) {
    const std::string window = summing("int y, int x", "for (int k = -4; k <= 4; ++k) sum += a(y, x + k);");
    const Scheduled kernel("clamp float a[][]", window, one_texel);
    EXPECT_EQ(kernel.loops(), 0U);
    EXPECT_EQ(kernel.fetches(0), 3U + 2U);
}

TEST(Schedules, AClampedStencilFetchesNoMoreThanOneWithZeros) {
    const char* source =
        "float gpu(int y, int x) { return a(y - 1, x) + a(y, x) + a(y, x + 1) + a(y, x + 2); }";
    const auto fetches = [source](const char* parameters) {
        const Compiled kernel(parameters, source);
        return Scheduled::fetches_in(
            choose_schedule(kernel.plan, kernel.variant(), gl43, kernel.kernel->parameters).code.body, 0);
    };
    EXPECT_EQ(fetches("clamp float a[][]"), 3U);
    EXPECT_EQ(fetches("float a[][]"), 3U);
}

TEST(Schedules, ASmallBoundUnrollsItsLoopAndFreesTheOuterOfReads) {
    const std::string distances = summing(
        "int i", "for (int c = 0; c < 100; ++c) for (int k = 0; k < n; ++k) sum += p(i, k) * q(c, k);");
    const Scheduled kernel("float p[m][n], float q[l][n]", distances, one_texel, 8);
    EXPECT_EQ(kernel.loops(), 1U);
    EXPECT_EQ(kernel.fetches(1), 8U);  // Two texels of `q` in each of four turns.
}

TEST(Schedules, ALargeBodyIsNotCopiedPastWhatCompilesQuickly) {
    const std::string heavy =
        summing("int y, int x", "for (int k = 0; k < n; ++k) sum += sin(a(y, k) + b(k, x));");
    const Scheduled kernel("float a[m][n], float b[n][p]", heavy, roomy);
    EXPECT_GT(kernel.schedule.variant.tile.elements(), 1);
    EXPECT_LE(cost_of(kernel.schedule.code.body), 1500U);
}

TEST(Schedules, AGpuKeepsAThreadForEachElementUnlessALoopReads) {
    const auto has_one_lane = [](std::string_view loop) {
        return Scheduled("float a[m][n], float b[n][p]", summing("int y, int x", loop), roomy, 400, gl43)
            .schedule.variant.one_lane;
    };
    EXPECT_TRUE(
        has_one_lane("float c = a(0, x) + b(y, 0);"
                     "for (int k = 0; k < 100 && sum < 2.0; ++k) sum = sum * sum + c;"));
    EXPECT_FALSE(has_one_lane("for (int k = 0; k < n; ++k) sum += a(y, k) * b(k, x);"));
}

TEST(Schedules, AGpuGivesScatteredReadsAThreadForEachElement) {
    const auto has_one_lane = [](std::string_view value, const Target& device) {
        return Scheduled("float a[][], float f", concat("float gpu(int y, int x) { return ", value, "; }"),
                         roomy, 400, device)
            .schedule.variant.one_lane;
    };
    EXPECT_TRUE(has_one_lane("sample(a, vec2(y, x) * f)", gl43));
    EXPECT_FALSE(has_one_lane("sample(a, vec2(y, x) * f)", on_processor));
    EXPECT_FALSE(has_one_lane("a(int(y * f), int(x * f))", gl43));
}

TEST(Schedules, AreNotTriedWhereThereIsNothingToShare) {
    EXPECT_FALSE(Compiled("float a[]", "float gpu(int i) { return a(i) + a(i + 1); }").plan.has_schedules);
    EXPECT_FALSE(
        Compiled("int n", summing("int i", "for (int k = 0; k < n; ++k) sum += i;")).plan.has_schedules);
}

}  // namespace
}  // namespace fragpu::compiler
