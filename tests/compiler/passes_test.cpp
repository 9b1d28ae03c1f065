// The point of each pass and analysis, seen in what a small kernel compiles to.
#include "compiler/passes/passes.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <bit>

#include "compile.hpp"
#include "compiler/ir/evaluate.hpp"
#include "compiler/ir/validate.hpp"
#include "compiler/passes/pack_rows.hpp"

namespace fragpu::compiler {
namespace {

using ir::Op;

Compiled planned(std::string_view statements, const Setting& setting = {}) {
    return {"float a[], wrap float w[], int n, uint u, float f",
            kernel_with(statements, "float twice(float v) { return v + v; }"), setting};
}

std::size_t count(const ir::Function& function, Op op) {
    std::size_t found = 0;
    walk(function.body, [&](const ir::Instruction& each) { found += each.op == op ? 1 : 0; });
    return found;
}

std::size_t count(std::string_view statements, Op op) { return count(planned(statements).plan.element, op); }

std::size_t occurrences(std::string_view text, std::string_view part) {
    std::size_t found = 0;
    for (std::size_t at = 0; (at = text.find(part, at)) != std::string_view::npos; ++at) ++found;
    return found;
}

TEST(Ranges, MakeGuardsFreeOnIndices) {
    for (const char* value :
         {"i / 3", "i % 7", "(i + 1) / 2", "n >> (i & 7)", "1 << i % 32", "size_of(a) / 2"})
        EXPECT_EQ(count(concat("x = ", value, ';'), Op::select), 0U) << value;
    for (const char* value : {"(i - 1) / 3", "i % n", "1 << i"})
        EXPECT_GT(count(concat("x = ", value, ';'), Op::select), 0U) << value;
}

TEST(Ranges, MakeGuardsFreeOnLocalArrays) {
    EXPECT_EQ(count("float v[8]; v[i & 7] = f; x = v[i % 5];", Op::select), 0U);
    EXPECT_GT(count("float v[8]; v[i & 7] = f; x = v[i % 9];", Op::select), 0U);
}

bool is_seen_to_end(std::string_view loop) {
    return planned(concat(loop, " x += a(int(x));")).plan.faults.empty();
}

TEST(Counters, ShowThatLoopsEnd) {
    for (const char* loop :
         {"for (int j = 0; j < n; ++j)", "for (int j = n; j >= 0; j -= 2)", "for (int j = i; j <= n; j += 4)",
          "for (uint j = u; j > 0u; j--)", "for (int j = 0; j < size_of(a) && x < 9.0; ++j)",
          "for (int j = 0;; ++j) if (j >= n) break; else", "int j; while (j++ < n)",
          "for (int j = 0; j < n; ++j) if (x > 1.0) continue; else"}) {
        EXPECT_TRUE(is_seen_to_end(loop)) << loop;
    }
}

TEST(Counters, AreNotFooled) {
    for (const char* loop :
         {"for (;;)", "for (uint j = 3u; j >= 0u; j--)", "for (int j = 0; j <= INT_MAX; ++j)",
          "for (int j = 0; j < INT_MAX; j += 2)", "for (int j = 0; j < n; j += n)",
          "for (int j = 0; j < n; --j)", "for (int j = 0; j != n; ++j)",
          "for (int j = 0; j < n || x < 9.0; ++j)", "for (int j, m = n; j < m; ++j, ++m)",
          "for (int j = 0; j < n; ++j) if (x > 1.0) j = 0; else",
          "for (int j; j < n;) if (x > 1.0) ++j; else", "for (float t = 0.0; t < f; t += 1.0)",
          "int j; for (; j < n; ++j) x++; for (int copy = j; copy < 10; j = copy + 1)"}) {
        EXPECT_FALSE(is_seen_to_end(loop)) << loop;
    }
}

TEST(Counters, NeedToKnowThatABoundIsSmall) {
    const Compiled kernel = planned("for (int j = 0; j <= n; ++j) x += a(j);");
    EXPECT_TRUE(kernel.plan.faults.empty());
    EXPECT_EQ(prepare(*kernel.module, gl43).faults.size(), 1U);
}

std::size_t fetches(std::string_view parameters, std::string_view source) {
    return occurrences(Compiled(parameters, source).body(), "fragpu_fetch");
}

TEST(NearReads, ShareFetches) {
    EXPECT_EQ(fetches("float a[]", "float gpu(int i) { return a(i) * a(i); }"), 1U);
    EXPECT_EQ(fetches("float a[]", "float gpu(int i) { return a(i) + a(1 + i) + a(i + 4); }"), 2U);
    EXPECT_EQ(fetches("float a[][]",
                      "float gpu(int r, int c) { return a(r, c) + a(r - 1, c) + a(r + 1, c) + a(r, c - 1) + "
                      "a(r, c + 1); }"),
              5U);
    EXPECT_EQ(fetches("float a[], int p[]", "float gpu(int i) { return a(p(i)); }"), 1U + 4U);
}

TEST(NearReads, AreSeenThroughCallsAndLoops) {
    EXPECT_EQ(fetches("int a[][]", R"(
        int at(int cells[][], int r, int c) { return cells(r, c); }
        int gpu(int r, int c) {
            int sum = 0;
            for (int down = -1; down <= 1; down++)
                for (int right = 0; right < 3; ++right) {
                    if (down == 0 && right == 1) continue;
                    sum += at(a, r + down, c + right - 1);
                }
            return sum;
        })"),
              9U);
}

TEST(InlineCalls, LeavesNone) {
    const Compiled kernel = planned("x = twice(twice(f));");
    const ir::Function inlined = inline_calls(kernel.module->element);
    EXPECT_EQ(count(inlined, Op::call), 0U);
    EXPECT_EQ(count(inlined, Op::add), 2U);
}

std::size_t depth_of(const ir::Block& block) {
    std::size_t depth = 0;
    for (const ir::Instruction* each : block) {
        for (const ir::Block& inner : each->blocks) depth = std::max(depth, depth_of(inner) + 1);
    }
    return depth;
}

TEST(RemoveJumps, BoundsTheDepthOfBranches) {
    constexpr std::size_t deepest_on_softpipe = 32;
    for (const std::string& statements :
         {repeated("if (x < f) return x; x++;", 200), repeated("if (x++ < f) ", 100) + "x++;",
          repeated("if (x++ < f) x--; else ", 200) + ';',
          "while (x < f) {" + repeated("if (x++ < f) continue;", 200) + '}',
          repeated("switch (int(x++)) { case 1: ", 50) + "break;" + repeated("}", 50)}) {
        const ir::Function flat = remove_jumps(inline_calls(planned(statements).module->element));
        EXPECT_NO_THROW(ir::validate(flat));
        EXPECT_EQ(count(flat, Op::region), 0U);
        EXPECT_LT(depth_of(flat.body), deepest_on_softpipe) << statements;
    }
}

TEST(Propagate, CarriesConstantsThroughVariables) {
    const Compiled kernel = planned("int k = 2; if (k > 1) k *= 3; x = twice(k);");
    EXPECT_TRUE(kernel.plan.element.body.empty());
    EXPECT_EQ(kernel.plan.element.results[0]->number, std::bit_cast<std::uint32_t>(12.0F));
}

TEST(Propagate, FlattensCheapBranches) {
    const std::string costly = "if (i > n) x = tgamma(f);";
    EXPECT_EQ(count("if (i > n) x = f; else x = -f;", Op::branch), 0U);
    EXPECT_EQ(count(costly, Op::branch), 1U);
    EXPECT_EQ(count(planned(costly, {{.flat_choices = true}}).plan.element, Op::branch), 0U);
}

TEST(Propagate, UnrollsShortCheapLoops) {
    EXPECT_EQ(count("for (int k = -3; k <= 3; ++k) x += a(i + k);", Op::loop), 0U);
    EXPECT_EQ(count("for (int k = 0; k < 1000; ++k) x += a(i + k);", Op::loop), 1U);
    EXPECT_EQ(count("for (int k = -3; k <= 3; ++k) x += tgamma(a(i + k));", Op::loop), 1U);
}

TEST(Propagate, UnrollsALoopThatIsLeftSoonerThanItSeems) {
    EXPECT_EQ(
        count("bool t = true; for (int j;; ++j) { if (j >= 3) { if (t) break; x = 1.0; break; } x += f; }",
              Op::add),
        3U);
}

TEST(Propagate, DoesNotRepeatManyStoresAtManyExits) {
    constexpr std::size_t many = 200;
    std::string variables, turn, exits, sum;
    for (std::size_t at = 0; at < many; ++at) {
        append(variables, "float v", at, ';');
        append(turn, 'v', at, " += x;");
        append(exits, "if (x == ", at, ") break;");
        append(sum, "x += v", at, ';');
    }
    EXPECT_LT(count(concat(variables, "for (;; x += f) {", turn, exits, '}', sum), Op::store), 3 * many);
}

TEST(SplitRows, TakesApartARowWithConstantIndices) {
    const std::string filled = "float v[3]; for (int k = 0; k < 3; ++k) v[k] = f * k;";
    EXPECT_EQ(count(filled + "x = v[2];", Op::store), 0U);
    EXPECT_GE(count(filled + "x = v[i];", Op::store), 3U);
}

TEST(DropDeadCode, KeepsOnlyResultsAndEffects) {
    EXPECT_TRUE(planned("float y; for (int j = 0; j < n; ++j) y += a(j);").plan.element.body.empty());
    EXPECT_EQ(count("printf(\"%g\", a(n));", Op::read), 1U);
    EXPECT_EQ(count("while (x < f) {}", Op::loop), 1U);
}

std::vector<Fault::Kind> faults(std::string_view statements, const ProgramOptions& options = {}) {
    const Compiled kernel = planned(statements, {.options = options});
    std::vector<Fault::Kind> kinds;
    for (const Fault& fault : kernel.plan.faults) kinds.push_back(fault.kind);
    return kinds;
}

TEST(ReportFaults, ListsEachSiteThatCanFail) {
    using enum Fault::Kind;
    EXPECT_EQ(faults("assert(i >= 0); for (int j = 0; j < 3; ++j) assert(n > j);"), std::vector{assertion});
    EXPECT_EQ(faults("for (int j = 0; j < n; ++j) x++;", {.max_turns = 5}), std::vector{turns});
    EXPECT_EQ(faults("x = f * f;", {.checks = {.nan = true}}), std::vector{Fault::Kind::nan});
}

TEST(CheckBounds, LeavesArraysWithAnEdgeModeAlone) {
    EXPECT_EQ(faults("x = a(n) + w(n);", {.checks = {.bounds = true}}), std::vector{Fault::Kind::bounds});
}

TEST(CollectPrints, CountsAWordForTheFormatAndOneForEachNumber) {
    const Compiled kernel = planned(R"(printf("%d %g", i, vec2(f));)");
    const ir::Function counting =
        propagate(collect_prints(kernel.plan.element, Method::Job::count_words), {});
    EXPECT_EQ(count(counting, Op::print), 0U);
    EXPECT_TRUE(counting.results[0]->is(1 + 3));
}

TEST(SpreadOverLanes, CopiesOnlyAKernelThatIsQuickToCompile) {
    EXPECT_EQ(occurrences(planned("x = sqrt(float(i));").body(), "sqrt("), 4U);
    const Compiled slow =
        planned("x = sqrt(float(i));" + repeated("for (int j = 0; j < n; ++j) x += a(j);", 20));
    EXPECT_EQ(occurrences(slow.body(), "sqrt("), 1U);
}

TEST(FuseProducts, LeavesAProductThatIsAlsoUsedAlone) {
    const auto fused = [](std::string_view statements) {
        return count(fuse_products(planned(statements).plan.element), Op::fma);
    };
    EXPECT_EQ(fused("x = f * f - 1.0;"), 1U);
    EXPECT_EQ(fused("float p = f * f; x = (p - 1.0) * p;"), 0U);
    EXPECT_EQ(fused("float p = f * f; x = p - p;"), 0U);
    EXPECT_EQ(fused("float p = f * f, q = a(i) * a(i); x = (p - q) * (p + q);"), 2U);
}

TEST(HideNegations, HidesOnlyWhatCouldMeetAMask) {
    const auto hides = [](std::string_view statements) {
        return count(hide_negations(planned(statements).plan.element), Op::native) > 0;
    };
    for (const char* statements :
         {"x = -n ^ (f < 1.0 ? -1 : 0);", "x = float(uint(-int(f < 1.0)) < uint(i));",
          "x = float(uint(-int(f < 1.0)) >= uint(i));"})
        EXPECT_TRUE(hides(statements)) << statements;
    for (const char* statements : {"x = n ^ -i;", "x = -n ^ 5;", "uint h = 3u * u; x = h ^ h >> 15;",
                                   "x = float(uint(-n) < u);", "x = float(-n < i);"})
        EXPECT_FALSE(hides(statements)) << statements;
}

TEST(PackRows, KeepsEachCellOfLongRows) {
    const auto filled = [](std::size_t length) {
        ir::Builder builder;
        return builder.function("filled", {ir::Type::i32}, [&] {
            const ir::VariableRef row = ir::new_variable("row", ir::Type::i32, length);
            const ir::Value first = builder.add({.op = Op::argument, .type = ir::Type::i32});
            const auto cell = [&](int at) { return builder.op(Op::add, {first, builder.integer(at)}); };
            for (int at = 0; at <= 6; ++at) builder.store(row, builder.integer(10 + at), cell(at));
            ir::Values loaded;
            for (int at = 0; at < 6; ++at) loaded.push_back(builder.load(row, cell(at)));
            return loaded;
        });
    };
    EXPECT_EQ(count(pack_rows(filled(1024)), Op::load), 6U);
    for (const std::size_t length : {4093U, 4096U}) {
        const ir::Function packed = pack_rows(filled(length));
        validate(packed);
        walk(packed.body, [](const ir::Instruction& each) {
            EXPECT_LE(each.variable ? each.variable->length : 0, 1025U);
        });
        std::size_t steps = 0;
        EXPECT_EQ(ir::evaluate(packed, ir::Bits{length - 6}, steps), (ir::Bits{10, 11, 12, 13, 14, 15}));
    }
}

TEST(FenceFloats, HidesOnlyWhatAlgebraCouldHarm) {
    const auto fences = [](std::string_view statements) {
        return count(fence_floats(planned(statements).plan.element, true), Op::keep);
    };
    EXPECT_EQ(fences("x = f * a(i) + w(i);"), 0U);
    for (const char* statements : {"x = (f + a(i)) - f;", "x = f - f;", "x = f * 0.0;"})
        EXPECT_GT(fences(statements), 0U) << statements;
}

}  // namespace
}  // namespace fragpu::compiler
