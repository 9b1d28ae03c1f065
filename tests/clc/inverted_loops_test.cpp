// The inverted plan, for loops that may be too long for one draw.
#include <gtest/gtest.h>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "clc/inverted_table.hpp"
#include "conformance/spy.hpp"

namespace fragpu {
namespace {

/// Each item steps a state as often as `turns` says. The host can bound a `ushort`, but not a `uint`.
template <class Count>
void expect_turns_to_be_taken(const char* plan, const std::vector<Count>& turns,
                              std::string_view step = "--left") {
    const WithVariable forced("FRAGPU_PLAN", plan);
    const clc::Kernel kernel =
        kernel_of(R"(kernel void k(global uint* states, global const COUNT* turns) {
        uint state = states[get_global_id(0)];
        for (int left = turns[get_global_id(0)]; left > 0; STEP) state = state * 3 + 1;
        states[get_global_id(0)] = state;
    })",
                  concat("-D COUNT=", sizeof(Count) == 2 ? "ushort" : "uint", " -D STEP=", step));
    MixedWords states = mixed_words(turns.size(), 5);
    const auto array = gpu().alloc(states);
    for (std::size_t at = 0; at < turns.size(); ++at) {
        for (Count turn = 0; turn < turns[at]; ++turn) states[at] = states[at] * 3 + 1;
    }
    kernel.run(turns.size(), {array, gpu().alloc(turns)});
    EXPECT_EQ(array.read(), states);
    EXPECT_NO_THROW(gpu().finish());
}

TEST(InvertedLoops, KeepALoopThatOnlyItsSecondAttemptFinishes) {
    expect_turns_to_be_taken<std::uint16_t>("inverted", {40'000, 40'001, 40'002, 40'003});
}

TEST(InvertedLoops, LeaveALoopThatTheDriverCutsToTheGeneralPlan) {
    expect_turns_to_be_taken<std::uint16_t>("automatic", {2, 65'535});
    expect_turns_to_be_taken<std::uint32_t>("automatic", {40'000, 40'001});
}

TEST(InvertedLoops, LeaveALoopThatSpendsItsFuelToTheGeneralPlan) {
    const std::uint32_t many = gpu().info().software ? 55'000 : 1'100'000;
    // The first is paid for in advance, and the second turn by turn.
    for (const char* step : {"--left", "left=min(left,left-1)"}) {
        expect_turns_to_be_taken<std::uint32_t>("inverted", {0, 1000}, step);
        EXPECT_ERROR(unsupported, "too long",
                     expect_turns_to_be_taken<std::uint32_t>("inverted", {2, many}, step));
        expect_turns_to_be_taken<std::uint32_t>("automatic", {2, many}, step);
    }
}

TEST(InvertedLoops, GiveUpOnEndlessAndVeryLongLoopsWithTheirArraysUntouched) {
    const WithVariable forced("FRAGPU_PLAN", "inverted");
    const auto out = gpu().alloc(MixedWords{7, 8});
    for (const char* body :
         {"uint s = 1; while (s != in[0]) s = s * 3 + 2; out[x] = s;",
          "uint s = x; for (int j = 0; j < w; ++j) for (int i = 0; i < h; ++i) s = s * s + 1; out[x] = s;"}) {
        EXPECT_ERROR(
            unsupported, "too long",
            inverted_table.kernel(body).run(2, {out, out, gpu().zeros<std::uint32_t>(1), 1 << 20, 1 << 20}));
    }
    EXPECT_EQ(out.read(), (MixedWords{7, 8}));
    EXPECT_NO_THROW(gpu().finish());
}

TEST(InvertedLoops, LeaveAFaultInALoopOfAnyLengthToTheGeneralPlan) {
    const PlanCase search{"", "int at = x; while (x == 0 && in[at] != 1000) ++at; out[x] = at;"};
    const std::string found = inverted_table.outcome(inverted_table.kernel(search.body), search, "automatic");
    EXPECT_NE(found.find("work-item 0 of 'k' reads element 1003 of 'in'"), std::string::npos) << found;
    EXPECT_NO_THROW(gpu().finish());
}

TEST(InvertedLoops, HeedAPassWhoseResultIsReplaced) {
    const PlanCase twice{
        "",
        "for (int j = 0; j < 17; ++j) { uint sum = 0;"
        "for (uint at = 0; x == 0 && at < in[0] + 1004; ++at) sum += in[at]; out[17 * x + j] = sum; }"
        "for (int j = 0; j < 17; ++j) out[17 * x + 16 - j] = j;",
        59, 1};
    const std::string found = inverted_table.outcome(inverted_table.kernel(twice.body), twice, "inverted");
    EXPECT_NE(found.find("a work-item failed"), std::string::npos) << found;
    EXPECT_NO_THROW(gpu().finish());
}

/// Each of two items adds up some `terms`. On a driver that may cut loops short every launch waits, so this
/// GPU is told that it does not.
class InvertedSums : public testing::Test {
protected:
    static GPU without_loop_budget() {
        const WithVariable unguarded("FRAGPU_WORKAROUNDS", "-loop_budget");
        return GPU();
    }

    /// Returns whether the host read anything back, as it does to wait.
    bool launch(int factor = 1, float share = 1) {
        const Spy<&gl::Functions::ReadPixels> reads(own);
        kernel.run(2, {sums, ends, terms, factor, share});
        return reads.calls() > 0;
    }

    GPU own = without_loop_budget();
    clc::Program program{own, R"(
        kernel void sum(global int* sums, global const int* ends, global const int* terms, int factor, float share) {
            int sum = 0;
            for (int at = 0; at < ends[get_global_id(0)] + (int)share - 1; ++at) sum += terms[at];
            sums[get_global_id(0)] = factor * sum;
        }
        kernel void set(global int* ends) { ends[1] = 4; }
        kernel void add(global int* ends) { atomic_inc(ends + 1); })"};
    clc::Kernel kernel = program.kernel("sum");
    GPUMemory<std::int32_t> sums = own.zeros<std::int32_t>(2);
    GPUMemory<std::int32_t> ends = own.alloc(Ints{2, 3});
    GPUMemory<std::int32_t> terms = own.alloc(Ints{1, 2, 4});
};

TEST_F(InvertedSums, DoNotWaitWhileWhatDecidesTheirLoopsStaysTheSame) {
    const WithVariable forced("FRAGPU_PLAN", "inverted");
    EXPECT_TRUE(launch());
    EXPECT_EQ(sums.read(), (Ints{3, 7}));
    terms.write(Ints{10, 20, 40});
    EXPECT_FALSE(launch(2));
    EXPECT_EQ(sums.read(), (Ints{60, 140}));
    EXPECT_TRUE(launch(1, 0));
    EXPECT_EQ(sums.read(), (Ints{10, 30}));
    EXPECT_FALSE(launch());
    for (int twice = 0; twice < 2; ++twice) EXPECT_ERROR(unsupported, "a work-item failed", launch(1, 2));
    EXPECT_EQ(sums.read(), (Ints{30, 70}));
}

TEST_F(InvertedSums, WaitAgainAfterAnyChangeToAnArrayThatDecidesTheirLoops) {
    const std::vector<std::function<void()>> changes = {
        [&] {
            ends = own.alloc(Ints{2, 4});
        },
        [&] {
            ends.write(Ints{2, 4});
        },
        [&] { ends.write(Ints{4}, 1); },
        [&] { own.program("", "int gpu(int i) { return 4; }").exec_into(ends); },
        [&] { assign_slice(ends, 4, 1); },
        [&] { program.kernel("set").run(1, {ends}); },
        [&] { program.kernel("add").run(1, {ends}); },
    };
    for (const auto& change : changes) {
        ends.write(Ints{2, 3});
        EXPECT_TRUE(launch());
        EXPECT_FALSE(launch());
        change();
        const WithVariable forced("FRAGPU_PLAN", "inverted");
        EXPECT_ERROR(unsupported, "a work-item failed", launch());
        EXPECT_EQ(sums.read(), (Ints{3, 7}));
    }
}

}  // namespace
}  // namespace fragpu
