// The plan that runs a kernel as one compute shader.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "clc/suite.hpp"

namespace fragpu {
namespace {

class DirectPlan : public testing::Test {
protected:
    using Words = std::vector<std::uint32_t>;

    /// Where there are no compute shaders, the general plan must give the same.
    static bool is_direct() {
        static const bool takes_any = [] {
            const WithVariable forced("FRAGPU_PLAN", "direct");
            return !fails_with(Errc::unsupported, "no compute shaders",
                               [] { kernel_of("kernel void k() {}").run(1, {}); });
        }();
        return takes_any;
    }

    /// It has `global uint* a` and `int n`, and `i` is the global id. The body starts at line 3.
    static clc::Kernel kernel_with(std::string_view body) {
        return kernel_of(
            concat("kernel void k(global uint* a, int n) {\nconst int i = get_global_id(0);\n", body, "\n}"));
    }

    static Words after(const clc::Kernel& kernel, const Words& before, std::size_t items, std::size_t group,
                       int n = 0) {
        const auto a = gpu().alloc(before);
        kernel.run(items, group, {a, n});
        return a.read();
    }

private:
    WithVariable plan_{"FRAGPU_PLAN", is_direct() ? "direct" : "general"};
};

TEST_F(DirectPlan, LoopsThatNoItemEntersDoNotCutTheOneAroundThem) {
    const WithVariable any("FRAGPU_PLAN", "automatic");
    const clc::Kernel kernel = kernel_with(R"(
        #define IDLE(k) if (n > k) for (int t = 0; t < n; t++) sum = sum * 3 + t;
        uint sum = 0;
        for (int j = 0; j < 15000 + n; j++) { sum += j % 3 + 1; IDLE(0) IDLE(1) IDLE(2) IDLE(3) }
        atomic_add(a + i, sum);)");
    EXPECT_EQ(after(kernel, Words(16), 16, 16), Words(16, 30'000));
}

TEST_F(DirectPlan, GroupsScanInLocalMemoryOfAnySize) {
    const clc::Kernel scan = kernel_of(R"(kernel void k(global int* a, local int* sums) {
        const int own = get_local_id(0);
        sums[own] = a[get_global_id(0)];
        for (int step = 1; step < get_local_size(0); step *= 2) {
            barrier(CLK_LOCAL_MEM_FENCE);
            const int before = own >= step ? sums[own - step] : 0;
            barrier(CLK_LOCAL_MEM_FENCE);
            sums[own] += before;
        }
        a[get_global_id(0)] = sums[own];
    })");
    const auto a = gpu().alloc(Ints(6, 1));
    scan.run(6, 3, {a, clc::Local<int>{3}});
    EXPECT_EQ(a.read(), (Ints{1, 2, 3, 1, 2, 3}));
    EXPECT_ERROR(check_failed, "work-item 5 of 'k' writes element 5 of 'sums', which has 5",
                 (scan.run(6, 6, {a, clc::Local<int>{5}}), a.read()));
}

TEST_F(DirectPlan, ALoopWithAnyStrideTakesJustItsTurns) {
    const clc::Kernel kernel =
        kernel_of(R"(kernel void k(global int* a, global const int* in, int n, int stride) {
        const int i = get_global_id(0);
        global const int* past = in + 40;
        for (int at = i; at < n; at += stride) a[i] += in[at] + past[at - 39];
    })");
    const auto in = gpu().alloc(counting<std::int32_t>(41, 0));
    for (const int stride : {1, 3, 1 << 30}) {
        for (const int n : {0, 3, 4, 5, 12, 13, 40}) {
            Ints sums(3);
            for (std::size_t i = 0; i < sums.size(); ++i) {
                for (int at = static_cast<int>(i); at < n; at += stride) sums[i] += 2 * at + 1;
            }
            const auto a = gpu().zeros<std::int32_t>(3);
            kernel.run(3, {a, in, n, stride});
            EXPECT_EQ(a.read(), sums) << "to " << n << " by " << stride;
        }
    }
}

TEST_F(DirectPlan, NarrowStoresLeaveTheirNeighbours) {
    const clc::Kernel kernel = kernel_with(R"(
        global uchar* bytes = (global uchar*)a;
        bytes[i + 1] = i + 1;
        bytes[i + 1] += 16;
        if (i == 0) ((global ushort*)a)[5] = 0xABCD;)");
    EXPECT_EQ(after(kernel, Words(3, ~0U), 6, 1), (Words{0x131211FF, 0xFF161514, 0xABCDFFFF}));
}

TEST_F(DirectPlan, VectorsMoveWholeAndOneArrayHasTwoNames) {
    const clc::Kernel kernel = kernel_of(R"(kernel void k(global int4* a, global const int4* b) {
        const int i = get_global_id(0);
        a[i].yz = b[i].wx;
        a[i].x += b[i].y;
    })");
    const auto a = gpu().alloc(counting<std::int32_t>(8, 1));
    kernel.run(2, {a, a});
    EXPECT_EQ(a.read(), (Ints{5, 4, 1, 4, 13, 8, 5, 8}));
}

TEST_F(DirectPlan, AtomicsCountOverMoreGroupsThanOneDispatchHas) {
    const clc::Kernel kernel = kernel_with(R"(
        atomic_inc(a + get_group_id(0) / 65535);
        atomic_min((global int*)a + 2, 5 - i);
        atomic_cmpxchg(a + 3, 7, 9);)");
    EXPECT_EQ(after(kernel, {0, 0, 0, 7}, 65540, 1),
              (Words{65535, 5, static_cast<std::uint32_t>(5 - 65539), 9}));
}

TEST_F(DirectPlan, ALaunchHasTheChecksThatItsOwnArgumentsNeed) {
    struct Case {
        std::string_view body;
        int safe, unsafe;
        std::string_view message;
    };
    const std::vector<Case> cases = {
        {"if (i < n) a[i + 2] = 1;", 6, 7, "work-item 6 of 'k' writes element 8 of 'a', which has 8"},
        {"if (i >= n) a[i] = i == 9 ? 0 : a[i - n + 1];", 8, 0, "work-item 7 of 'k' reads element 8"},
        {"if (i == 0) for (int k = 7; k >= n; --k) a[k] = 1;", 0, -1, "work-item 0 of 'k' writes element -1"},
        {"global uint* p = a; if (i == 3) for (int k = 0; k < n; ++k, p += 2) p[1] = 1;", 4, 5,
         "writes element 9"},
        {"if (i == 1) for (int k = 1; k < n; k *= 2) a[k] = 1;", 8, 9, "work-item 1 of 'k' writes element 8"},
        {"if (i == 2) *(global uint*)((global char*)a + n) = 1;", 4, 6,
         "at byte 6 of 'a', which is not a multiple"},
        {"a[i + ((long)n << 30)] = 1;", 0, 1, "work-item 0 of 'k' writes far outside 'a'"},
    };
    for (const auto& each : cases) {
        const clc::Kernel kernel = kernel_with(each.body);
        EXPECT_EQ(after(kernel, Words(8, 1), 8, 4, each.safe), Words(8, 1)) << each.body;
        EXPECT_ERROR(check_failed, each.message, after(kernel, Words(8, 1), 8, 4, each.unsafe));
    }
}

TEST_F(DirectPlan, AFaultNamesTheLowestItemAndHarmsNoOtherArray) {
    const clc::Kernel kernel = kernel_of(R"(kernel void k(global int* out, global const int* at) {
        out[at[get_global_id(1)]] = 1;
    })");
    Ints places(3000, 77);
    std::fill_n(places.begin(), 1234, 0);
    const auto at = gpu().alloc(places), out = gpu().zeros<std::int32_t>(2);
    EXPECT_ERROR(check_failed, "work-item (0, 1234) of 'k' writes element 77 of 'out', which has 2",
                 (kernel.run({1, 3000}, {out, at}), out.read()));
    EXPECT_TRUE(at.read() == places);
    EXPECT_ERROR(check_failed, "writes element 0 of 'out', which has 0", kernel.run(1, {nullptr, at}));
}

TEST_F(DirectPlan, AGroupVotesOnABarrierThatSomeMightMiss) {
    const clc::Kernel kernel = kernel_with(R"(if (a[i] == 0) return;
        barrier(CLK_GLOBAL_MEM_FENCE);
        a[i] += 1;)");
    EXPECT_EQ(after(kernel, {0, 0, 1, 2}, 4, 2), (Words{0, 0, 2, 3}));
    EXPECT_ERROR(check_failed,
                 "kernel:4:9: error: work-item 3 of 'k' waits at a barrier that only some items",
                 after(kernel, {1, 1, 0, 2}, 4, 2));
}

TEST_F(DirectPlan, ALaunchThatItCannotFinishIsUndone) {
    const clc::Kernel parting =
        kernel_with("a[i] += 1; if (a[i] > 2) { if (n) barrier(CLK_GLOBAL_MEM_FENCE); a[i] = 9; }");
    const clc::Kernel endless = kernel_with("a[i] += 1; while (atomic_or(a + 2, 0) != n) {}");
    const auto a = gpu().alloc(Words{1, 2, 3});
    if (is_direct()) {
        EXPECT_ERROR(unsupported, "part ways near a barrier (line 3)", parting.run(2, 2, {a, 0}));
        EXPECT_ERROR(unsupported, "a loop runs too long", endless.run(2, {a, 0}));
    }
    endless.run(2, {a, 3});
    const WithVariable any("FRAGPU_PLAN", "automatic");
    EXPECT_ERROR(check_failed, "can never end",
                 kernel_with("while (atomic_or(a, 0) != n) {}").run(2, {a, 0}));
    EXPECT_EQ(a.read(), (Words{2, 3, 3}));
}

/// On a driver that may cut loops short every long launch is a trial, so this GPU is told that it does not.
class DirectLoops : public DirectPlan {
protected:
    static GPU without_loop_budget() {
        const WithVariable unguarded("FRAGPU_WORKAROUNDS", "-loop_budget");
        return GPU();
    }

    /// As kernel_with(), and it has `global const uint* in` in the place of `n`.
    clc::Kernel reader_with(std::string_view body) const {
        const std::string source = concat(
            "kernel void k(global uint* a, global const uint* in) {\nconst int i = get_global_id(0);\n", body,
            "}");
        return clc::Program(own_, source).kernel("k");
    }

    /// What two items of one group leave.
    Words results(const clc::Kernel& kernel, const Words& in) const {
        const auto a = own_.zeros<std::uint32_t>(2);
        kernel.run(2, 2, {a, own_.alloc(in)});
        return a.read();
    }

private:
    GPU own_ = without_loop_budget();
};

TEST_F(DirectLoops, ALaterLaunchMayTakeMoreIterationsThanTheTrial) {
    const std::uint32_t turns = is_direct() && !gpu().info().software ? 1'100'000 : 10'000;
    const clc::Kernel in_cells =
        reader_with("uint sum = 0; for (uint k = 0; k != in[i]; ++k) sum += k % 2 + 1; a[i] = sum;");
    EXPECT_EQ(results(in_cells, {2, 4}), (Words{3, 6}));
    EXPECT_EQ(results(in_cells, {2, turns}), (Words{3, turns / 2 * 3}));

    const clc::Kernel in_an_array =
        reader_with("uint k[2] = {0, 0}; while (k[i] != in[i]) ++k[i]; a[i] = k[0] + k[1];");
    EXPECT_EQ(results(in_an_array, {2, 4}), (Words{2, 4}));
    EXPECT_EQ(results(in_an_array, {10'000, 4}), (Words{10'000, 4}));
}

TEST_F(DirectLoops, ALaterLaunchNamesItsFault) {
    for (const std::string_view wait : {"", "barrier(CLK_LOCAL_MEM_FENCE);"}) {
        const clc::Kernel kernel =
            reader_with(concat("uint at = 1; while (in[at] != 0) { a[i] = at = in[at]; ", wait, " }"));
        EXPECT_EQ(results(kernel, {0, 2, 0}), (Words{2, 2}));
        EXPECT_ERROR(check_failed, "reads element 7 of 'in'", results(kernel, {0, 7, 0}));
        EXPECT_EQ(results(kernel, {0, 2, 3, 0}), (Words{3, 3}));
    }
}

TEST_F(DirectLoops, ALaterLaunchEndsBeforeAWatchdogWould) {
    const clc::Kernel kernel = reader_with("if (i == 0) while (atomic_inc(a) != in[0]) {}");
    EXPECT_EQ(results(kernel, {3}), (Words{4, 0}));
    if (!is_direct() || gpu().info().software) return;  // llvmpipe would cut the loop first.
    EXPECT_ERROR(limit_exceeded, "still in a loop after 262144 iterations", results(kernel, {300'000}));
    EXPECT_ERROR(unsupported, "a loop runs too long", results(kernel, {300'000}));
}

TEST_F(DirectLoops, OneThatWaitsIsAlwaysATrial) {
    const clc::Kernel kernel = reader_with("while (atomic_or(a, 0) != in[0]) {} a[1] = 5;");
    EXPECT_EQ(results(kernel, {0}), (Words{0, 5}));
    const auto [code, words] = is_direct() ? std::pair(Errc::unsupported, "a loop runs too long")
                                           : std::pair(Errc::check_failed, "can never end");
    EXPECT_TRUE(fails_with(code, words, [&] { results(kernel, {1}); }));
}

}  // namespace
}  // namespace fragpu
